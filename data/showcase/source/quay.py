"""The quay and its houses, in the showcase's own coordinates."""

from random import Random

from backdrop import ripples
from svg import AMBER, CORAL, CREAM, INDIGO, INK, LILAC, MIST, NAVY, NIGHT, ORANGE, PEACH, PINE, PLUM, ROSE, RUST
from svg import TEAL, VIOLET, at, d, disc, falloff, line, linear, mix, oval, picture, radial, rect, shape

WIDTH, BACK, FRONT, WATER = 1700, 392, 484, 536
WOOD = mix(RUST, INDIGO, 0.55)
# showcase.yaml puts a glow on each of these.
STREET_LAMPS = (620, 1060, 1500)
LANTERNS = tuple(675 + 55 * i for i in range(7))


def window(x: float, y: float, lit: bool, shutters: str = "") -> str:
    parts = [disc(0, 0, 46, "url(#warm)")] if lit else []
    if shutters:
        parts.append(rect(-19, -12, 38, 26, shutters, 1.5))
    parts += [
        shape("M-12 15V-6A12 12 0 0 1 12 -6V15", INK),
        shape("M-9.5 13V-6A9.5 9.5 0 0 1 9.5 -6V13", "url(#pane)" if lit else INDIGO),
        line("M0 -16V13M-10 -1H10", INK, 1.6),
        rect(-15, 14, 30, 3.5, LILAC, 1.5),
    ]
    return at(x, y, *parts)


def flowers(x: float, y: float, random: Random) -> str:
    leaves = [disc(i, random.uniform(-3, 0), random.uniform(4, 5.5), PINE) for i in range(-12, 13, 6)]
    petals = [disc(i, random.uniform(-6, -1), 1.8, random.choice((CORAL, PEACH, CREAM))) for i in range(-12, 13, 5)]
    return at(x, y, *leaves, *petals, rect(-16, 1, 32, 7, WOOD, 2))


def door(x: float, color: str) -> str:
    return at(
        x, 0, shape("M-23 0V-52A23 23 0 0 1 23 -52V0", mix(LILAC, VIOLET, 0.5)), shape("M-19 0V-52A19 19 0 0 1 19 -52V0", color),
        line("M-9 -2V-40M0 -2V-40M9 -2V-40", INK, 1, 0.3), disc(0, -51, 8, INK), disc(0, -51, 6.3, AMBER),
        disc(13, -28, 1.8, AMBER), rect(-27, -2, 54, 6, LILAC, 2),
    )  # fmt: skip


def shop_front(x: float) -> str:
    jars = (rect(i, -38 - i % 5, 8, 12 + i % 5, RUST, 2.5, 0.75) for i in (-25, -12, 3, 16))
    stripes = (
        shape(d("M", i * 10.5, "-82h10.5L", (i + 1) * 12.5, "-62a6.25 6 0 0 1 -12.5 0"), CORAL if i % 2 else mix(CREAM, PEACH, 0.4))
        for i in range(-3, 3)
    )  # fmt: skip
    glass = rect(-32, -66, 64, 42, INK, 2) + rect(-29.5, -64, 59, 38, AMBER)
    return at(x, 0, at(0, -44, disc(0, 0, 46, "url(#warm)"), scale=1.8), glass, *jars, rect(-35, -25, 70, 4, LILAC, 2), *stripes)


def house(x: float, half: float, height: float, wall: str, roof: str, ground_floor: str, random: Random) -> str:
    apex = -height - half * 0.85
    gable = d("M", -half, "0V", -height, "L0", apex, "L", half, -height, "V0")
    eaves = d("M", -half - 7, 5 - height, "Q", -half * 0.4, -height - half * 0.4, 0, apex - 3, "Q", half * 0.4, -height - half * 0.4, half + 7, 5 - height)  # fmt: skip
    bricks = (
        rect(random.uniform(3 - half, half - 16), random.uniform(-height, -14), 12, 4.5, MIST, 1.5, 0.1) for _ in range(16)
    )
    parts = [
        rect(half * 0.45, apex + 4, 15, 50, mix(wall, NAVY, 0.5)), rect(half * 0.45 - 2, apex + 1, 19, 5, roof, 1.5),
        shape(gable, wall), *bricks, shape(gable, "url(#dim)"), rect(half - 4, -height, 4, height, PEACH, 0, 0.25),
        rect(-half, -90, 2 * half, 5, NAVY, 0, 0.7), rect(-half, -12, 2 * half, 12, NAVY, 0, 0.5),
        at(0, 6, line(eaves, INK, 11, 0.3)), line(eaves, roof, 11), at(0, -4, line(eaves, mix(roof, PEACH, 0.35), 2.5)),
        disc(0, -height - half * 0.3, 8.5, INK), disc(0, -height - half * 0.3, 6.3, random.choice((AMBER, INDIGO))),
    ]  # fmt: skip
    for side in (-1, 1):
        parts.append(window(side * half * 0.46, -122, random.random() < 0.8, roof))
        parts.append(flowers(side * half * 0.46, -105, random))
    return at(x, BACK, *parts, ground_floor)


def houses(random: Random) -> str:
    teal, rose = mix(PINE, VIOLET, 0.35), mix(ROSE, VIOLET, 0.5)
    return "".join([
        house(70, 72, 150, rose, NAVY, door(-28, PINE) + window(30, -48, True), random),
        house(362, 70, 168, mix(LILAC, VIOLET, 0.45), PLUM, door(0, mix(TEAL, PINE, 0.5)), random),
        house(217, 76, 146, teal, mix(RUST, PLUM, 0.55), door(40, WOOD) + shop_front(-28), random),
        house(504, 72, 144, rose, NAVY, door(-42, INDIGO) + shop_front(24), random),
    ])  # fmt: skip


def paving(random: Random) -> str:
    parts, y = [rect(0, BACK, WIDTH, FRONT - BACK, "url(#ground)")], BACK + 3.0
    for height in (8, 9.5, 11, 12.5, 14, 16):
        x = random.uniform(-30, 0)
        while x < WIDTH:
            width = height * random.uniform(2.6, 4.2)
            parts.append(rect(round(x), y, round(width), height, random.choice((LILAC, LILAC, ROSE)), 4, random.uniform(0.05, 0.2)))
            x += width + 3
        y += height + 2.6
    return "".join(parts)


def sea_wall(random: Random) -> str:
    parts = [rect(0, FRONT, WIDTH, WATER - FRONT, NAVY), rect(0, WATER, WIDTH, 150, "url(#deep)")]
    for row in range(3):
        for x in range(-20 * (row % 2), WIDTH, 42):
            parts.append(rect(x, FRONT + 12 + row * 13.5, 39, 11, VIOLET, 3, random.uniform(0.1, 0.4) - row * 0.03))
    for x in range(110, WIDTH, 220):
        arch = shape("M-38 0A38 33 0 0 1 38 0", INDIGO) + shape("M-31 0A31 26 0 0 1 31 0", NIGHT)
        post = rect(104, -66, 13, 72, WOOD, 3) + oval(110.5, -65, 6.5, 2.6, mix(WOOD, PEACH, 0.4))
        parts.append(at(x, WATER, arch, oval(0, 0, 31, 16, NIGHT, 0.4), post, line("M104 -30H117M104 -26H117", PEACH, 2, 0.6)))
    coping = [rect(x, FRONT - 2, 58, 10, mix(VIOLET, LILAC, random.uniform(0.1, 0.5)), 3) for x in range(0, WIDTH, 60)]
    glints = [ripples(random, 16, x, 26, 80, AMBER, 0.45) for x in (200, 520, *STREET_LAMPS)]
    water = at(0, WATER, ripples(random, 130, WIDTH / 2, WIDTH * 0.8, 130, LILAC, 0.3), *glints)
    return "".join(parts[:2] + coping + parts[2:]) + line(d("M0", WATER, "H", WIDTH), LILAC, 1.4, 0.45) + water


def street_lamp(x: float) -> str:
    return at(
        x, BACK + 8, oval(0, 0, 15, 3.5, NIGHT, 0.4), shape("M-8 0V-6L-4.5 -10V-28L-2.3 -32V-118H2.3V-32L4.5 -28V-10L8 -6V0", INK),
        line("M-10 -110H10", INK, 2.4), shape("M-7 -120L-11 -144H11L7 -120", mix(ORANGE, RUST, 0.2)), oval(0, -131, 3.6, 6.5, CREAM),
        line("M-7 -120L-11 -144H11L7 -120Z", INK, 2), shape("M-15 -143Q-5 -148 0 -157Q5 -148 15 -143", INK), disc(0, -158, 2.2, INK),
    )  # fmt: skip


def railing() -> str:
    posts = range(590, WIDTH + 50, 55)
    ropes = d(*(d("M", x, BACK - high, "q27.5 13 55 0") for x in posts for high in (27, 14)))
    wood = (rect(x - 3.5, BACK - 33, 7, 36, NAVY, 2.5) + rect(x + 1.5, BACK - 32, 2, 32, PEACH, 1, 0.3) for x in posts)
    return rect(576, BACK - 3, WIDTH, 6, mix(VIOLET, LILAC, 0.5), 2) + line(ropes, mix(PEACH, VIOLET, 0.55), 1.8) + "".join(wood)


def garland() -> str:
    """A wire between the first two street lamps, with paper lanterns that all hang level."""
    left, right = STREET_LAMPS[:2]
    parts = [line(d("M", left, 250, "Q", (left + right) / 2, 290, right, 250), INK, 1.1)]
    for x in LANTERNS:
        share = (x - left) / (right - left)
        parts.append(line(d("M", x, 250 + 80 * share * (1 - share), "V276"), INK, 0.9))
        parts.append(at(x, 283, rect(-3.5, -9.5, 7, 19, INK, 1), oval(0, 0, 7.5, 8, PLUM), oval(0, 0, 3.2, 8, ROSE, 0.4)))
    return "".join(parts)


def cargo(x: float) -> str:
    crate = rect(0, -30, 32, 30, WOOD, 2) + line("M3 -27H29V-3H3ZL29 -3", mix(WOOD, PEACH, 0.3), 2.4)
    barrel = shape("M-11 0Q-17 -17 -11 -34H11Q17 -17 11 0", mix(WOOD, PLUM, 0.4)) + line("M-13 -9H13M-13 -25H13", NAVY, 2.2)
    lid = oval(0, -34, 11, 2.6, mix(WOOD, PEACH, 0.3))
    return at(x, BACK + 14, oval(14, 0, 48, 5, NIGHT, 0.35), crate, at(6, -30, crate, scale=0.68), at(-16, 1, barrel, lid))


def quay() -> str:
    random = Random(12)
    return picture(
        (0, 140, WIDTH, 540),
        radial("warm", 46, *falloff(ORANGE, 0.8)), linear("pane", (0, -16), (0, 14), (0, CREAM, 1), (0.5, AMBER, 1), (1, ORANGE, 1)),
        linear("dim", (0, -220), (0, 0), (0, NAVY, 0.05), (1, NAVY, 0.5)),
        linear("ground", (0, BACK), (0, FRONT), (0, mix(VIOLET, PLUM, 0.3), 1), (1, INDIGO, 1)),
        linear("deep", (0, WATER), (0, 680), (0, INK, 1), (0.3, NAVY, 1), (1, NIGHT, 1)),
        paving(random), railing(), houses(random), garland(), *map(street_lamp, STREET_LAMPS), cargo(1130), cargo(1580),
        sea_wall(random), density=1,
    )  # fmt: skip
