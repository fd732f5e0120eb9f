#!/usr/bin/env python3
"""Synthesises the showcase's music and effects into ../sound. It needs ffmpeg with libvorbis."""

import math
import subprocess
from array import array
from functools import cache
from pathlib import Path
from random import Random

RATE = 24000
BEAT = 0.6
Samples = list[float]
Voice = tuple[tuple[float, float, float], ...]  # For each partial: frequency ratio, level, decay per second.

MUSIC_BOX: Voice = ((1, 1, 2.2), (2, 0.22, 4), (4.02, 0.1, 9))
HARP: Voice = ((1, 1, 2.4), (2, 0.4, 3.5), (3, 0.14, 6))
BELL: Voice = ((0.5, 0.3, 1.2), (1, 1, 1.5), (2, 0.45, 2.2), (2.99, 0.25, 3.5), (4.2, 0.1, 6))

# A waltz in D. Each bar is a chord, low note first, and a tune of three beats in which "-" holds.
WALTZ = (
    ("D3 A3 F#4", "F#5 - A5"), ("C#3 A3 E4", "E5 - A4"), ("B2 F#3 D4", "D5 E5 F#5"), ("F#2 A3 C#4", "C#5 - -"),
    ("G2 G3 D4", "B4 D5 G5"), ("D3 A3 D4", "F#5 - D5"), ("E3 B3 G4", "E5 F#5 G5"), ("A2 A3 C#4", "E5 - -"),
    ("D3 A3 F#4", "F#5 - A5"), ("F#2 A3 C#4", "C#6 - A5"), ("G2 B3 D4", "B5 A5 G5"), ("D3 A3 F#4", "A5 - F#5"),
    ("E3 B3 G4", "G5 F#5 E5"), ("A2 A3 E4", "A4 C#5 E5"), ("D3 A3 F#4", "D5 - -"), ("A2 A3 E4", "- - A4"),
)  # fmt: skip


def pitch(note: str) -> float:
    semitone = "C.D.EF.G.A.B".index(note[0]) + ("#" in note) + 12 * int(note[-1])
    return 440 * math.pow(2, (semitone - 57) / 12)


def times(seconds: float) -> Samples:
    return [i / RATE for i in range(round(seconds * RATE))]


@cache
def pluck(note: str, voice: Voice) -> Samples:
    omega, length = math.tau * pitch(note), 2.4
    return [
        min(1, t / 0.006, (length - t) / 0.4)
        * sum(level * math.exp(-decay * t) * math.sin(omega * ratio * t) for ratio, level, decay in voice)
        for t in times(length)
    ]


@cache
def pad(note: str, length: float) -> Samples:
    omega = math.tau * pitch(note)
    return [
        math.sin(math.pi * t / length) ** 2 * (math.sin(omega * t) + 0.4 * math.sin(omega * 2.004 * t))
        for t in times(length)
    ]


def add(track: Samples, start: float, sound: Samples, gain: float) -> None:
    """What runs past the end comes round to the start, so that a loop has no seam."""
    first = round(start * RATE)
    for i, sample in enumerate(sound):
        track[(first + i) % len(track)] += sample * gain


def echoed(dry: Samples) -> Samples:
    wet = dry.copy()
    for delay, gain in ((0.071, 0.16), (0.163, 0.15), (0.3, 0.2), (0.457, 0.1), (0.6, 0.08)):
        add(wet, delay, dry, gain)
    return wet


def theme() -> Samples:
    track = [0.0] * round(len(WALTZ) * 3 * BEAT * RATE)
    for bar, (chord, tune) in enumerate(WALTZ):
        for beat, (low, high) in enumerate(zip(chord.split(), tune.split())):
            start = (bar * 3 + beat) * BEAT
            add(track, start, pluck(low, HARP), 0.3 if beat else 0.5)
            add(track, (bar * 3 - 0.5) * BEAT, pad(low, 4 * BEAT), 0.07)
            if high != "-":
                add(track, start, pluck(high, MUSIC_BOX), 0.5 if beat else 0.62)
    return echoed(track)


def arpeggio(notes: str, gap: float, voice: Voice) -> Samples:
    track = [0.0] * round((len(notes.split()) * gap + 3) * RATE)
    for i, note in enumerate(notes.split()):
        add(track, i * gap, pluck(note, voice), 1)
    return echoed(track)


def ignition() -> Samples:
    track = arpeggio("D3 A3 D4 F#4 A4 E5", 0.02, BELL)
    thump = [math.sin(math.tau * (50 * t - 4 * math.exp(-14 * t))) * math.exp(-4 * t) for t in times(2)]
    add(track, 0, thump, 3)
    return track


def sea() -> Samples:
    """Soft noise under two swells. It is filtered twice round, so that its end meets its start."""
    random, length, level = Random(1), 9.6, 0.0
    noise = [random.uniform(-1, 1) for _ in times(length)]
    track: Samples = []
    for t, sample in [*zip(times(length), noise)] * 2:
        swell = math.sin(math.tau * t / length) ** 2
        level += (sample - level) * (0.02 + 0.07 * swell)
        track.append(level * (0.5 + 0.5 * swell))
    return track[len(noise) :]


def save(name: str, track: Samples) -> None:
    gain = 0.7 / max(abs(x) for x in track)
    target = Path(__file__).parent.parent / "sound" / f"{name}.ogg"
    command = f"ffmpeg -v error -y -f f32le -ar {RATE} -ac 1 -i - -c:a libvorbis -q:a 3 -bitexact".split()
    subprocess.run([*command, str(target)], input=array("f", (x * gain for x in track)).tobytes(), check=True)


def main() -> None:
    save("theme", theme())
    save("sea", sea())
    save("chime", arpeggio("A5 D6 E6 F#6 A6", 0.07, MUSIC_BOX))
    save("flight", arpeggio("D4 E4 F#4 A4 B4 D5 E5 F#5 A5 B5 D6 E6 F#6 A6", 0.22, HARP))
    save("ignition", ignition())
    save("bell", arpeggio("A4 A4", 0.6, BELL))


if __name__ == "__main__":
    main()
