#include "cueline/ease.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "cueline/curve.hpp"
#include "cueline/detail/math.hpp"
#include "motion/bezier.hpp"
#include "motion/curve_progress.hpp"
#include "motion/ease_limits.hpp"

namespace cueline {
namespace {

using EaseCoefficients = std::array<float, 6>;

/// 1 − cos(πu/2) to within 7e-7: a minimax fit in steps of 2⁻²³, so that the sum is exactly 1.
constexpr EaseCoefficients sine_fit{
    0, 10347363 * 0x1p-23F, 16005 * 0x1p-23F, -2182393 * 0x1p-23F, 81830 * 0x1p-23F, 125803 * 0x1p-23F};

constexpr EaseCoefficients pulling_back(float overshoot) {
  const float cubic = overshoot + 1;
  return {0, 1 - cubic, cubic};
}

/// The first half of an `_in_out` ease: the `_in` curve at half its size.
constexpr detail::Polynomial both_ways(EaseCoefficients coefficients) {
  float scale = 1;
  for (float& coefficient : coefficients) coefficient *= std::exchange(scale, 2 * scale);
  return {coefficients, 0.5F};
}

/// By Ease::Name; all zero for an ease of another form.
constexpr auto ease_polynomials = [] {
  std::array<detail::Polynomial, Ease::step + 1> table{};
  const auto family = [&table](std::size_t in, const EaseCoefficients& coefficients) {
    table[in] = {coefficients, 2};
    table[in + 1] = {coefficients, -1};
    table[in + 2] = both_ways(coefficients);
  };
  table[Ease::linear] = {{1}, 2};
  table[Ease::smoothstep] = {{0, 3, -2}, 0.5F};
  table[Ease::smootherstep] = {{0, 0, 10, -15, 6}, 0.5F};
  family(Ease::sine_in, sine_fit);
  family(Ease::quad_in, {0, 1});
  family(Ease::cubic_in, {0, 0, 1});
  family(Ease::quart_in, {0, 0, 0, 1});
  family(Ease::quint_in, {0, 0, 0, 0, 1});
  family(Ease::back_in, pulling_back(1.70158F));
  table[Ease::back_in_out] = both_ways(pulling_back(1.70158F * 1.525F));
  return table;
}();

constexpr auto ease_is_polynomial = [] {
  std::array<bool, ease_polynomials.size()> table{};
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] = ease_polynomials[i].coefficients != detail::Polynomial().coefficients;
  return table;
}();

double expo_rise(double u) { return detail::exp2(10 * u - 10); }

double circ_rise(double u) { return 1 - std::sqrt(1 - u * u); }

/// `period` is in tenths of the progress.
double elastic_rise(double u, double period) { return expo_rise(u) * detail::cos_turns((10 * u - 10) / period); }

/// Four parabolas, each half as wide as the next.
double bounce_rise(double u) {
  const double x = (1 - u) * 2.75;
  const auto arch = [x](double middle, double half_width) {
    return half_width * half_width - (x - middle) * (x - middle);
  };
  return std::max({arch(0, 1), arch(1.5, 0.5), arch(2.25, 0.25), arch(2.625, 0.125)});
}

template <class Rise>
double ease_in_and_out(double progress, Rise rise) {
  return progress < 0.5 ? rise(2 * progress) / 2 : 1 - rise(2 - 2 * progress) / 2;
}

double css_bezier(const std::array<double, 4>& handles, double progress) {
  if (progress == 0 || progress == 1) return progress;
  const auto [x1, y1, x2, y2] = handles;
  return detail::BezierAxis{y1, y2, 1}(detail::BezierAxis{x1, x2, 1}.solve(progress));
}

/// The named eases that are not polynomials.
double other_named_ease(Ease::Name name, double progress) {
  if (progress == 0 || progress == 1) return progress;
  switch (name) {
    case Ease::expo_in: return expo_rise(progress);
    case Ease::expo_out: return 1 - expo_rise(1 - progress);
    case Ease::expo_in_out: return ease_in_and_out(progress, expo_rise);
    case Ease::circ_in: return circ_rise(progress);
    case Ease::circ_out: return 1 - circ_rise(1 - progress);
    case Ease::circ_in_out: return ease_in_and_out(progress, circ_rise);
    case Ease::elastic_in: return elastic_rise(progress, 3);
    case Ease::elastic_out: return 1 - elastic_rise(1 - progress, 3);
    case Ease::elastic_in_out: return ease_in_and_out(progress, [](double u) { return elastic_rise(u, 4.5); });
    case Ease::bounce_in: return bounce_rise(progress);
    case Ease::bounce_out: return 1 - bounce_rise(1 - progress);
    case Ease::bounce_in_out: return ease_in_and_out(progress, bounce_rise);
    case Ease::ease: return css_bezier({0.25, 0.1, 0.25, 1}, progress);
    case Ease::ease_in: return css_bezier({0.42, 0, 1, 1}, progress);
    case Ease::ease_out: return css_bezier({0, 0, 0.58, 1}, progress);
    case Ease::ease_in_out: return css_bezier({0.42, 0, 0.58, 1}, progress);
    default: return 0;  // Ease::step
  }
}

double css_steps(double count, Ease::Jump jump, double progress) {
  // The product may round across a boundary. The quotient rounds as the caller's progress did, so it decides.
  double taken = std::floor(progress * count);
  if (taken / count > progress) --taken;
  if ((taken + 1) / count <= progress) ++taken;
  if (jump == Ease::Jump::start || jump == Ease::Jump::both) ++taken;
  const double jumps = count + (jump == Ease::Jump::both ? 1 : 0) - (jump == Ease::Jump::none ? 1 : 0);
  return std::min(taken / jumps, 1.0);
}

/// How fast a spring's swing dies away: it halves this many times over the ease.
constexpr double spring_halvings = 10;
constexpr double spring_decay = spring_halvings * std::numbers::ln2;

/// `frequency` is in radians over the whole ease, and 0 for critical damping.
double spring_rise(double frequency, double u) {
  const double turns = frequency * u / (2 * std::numbers::pi);
  const double swing = frequency == 0
                           ? 1 + (spring_decay * u)
                           : detail::cos_turns(turns) + (spring_decay / frequency * detail::sin_turns(turns));
  // A real spring never stops. This window takes away what is left of the swing, so that it ends on 1 with no speed.
  const double fourth = u * u * u * u;
  const double window = 1 - (fourth * fourth);
  return 1 - (detail::exp2(-spring_halvings * u) * swing * window * window);
}

double power_rise(double exponent, double u) { return u == 0 ? 0 : detail::exp2(exponent * detail::log2(u)); }

double usable_exponent(double exponent) {
  return std::isnan(exponent) ? 1 : std::clamp(exponent, detail::least_exponent, detail::greatest_exponent);
}

double finite_handle(double y) {
  constexpr double largest = std::numeric_limits<float>::max();
  return std::isnan(y) ? 0 : std::clamp(y, -largest, largest);
}

}  // namespace

Ease::Ease(Name name) : name_(name <= step ? name : linear) {}

Ease::Ease(Curve curve) : form_(Form::curve), curve_(std::make_shared<const Curve>(std::move(curve))) {}

Ease Ease::cubic_bezier(double x1, double y1, double x2, double y2) {
  Ease result;
  result.form_ = Form::bezier;
  result.numbers_ = {detail::unit_clamp(x1), finite_handle(y1), detail::unit_clamp(x2), finite_handle(y2)};
  return result;
}

Ease Ease::steps(int count, Jump jump) {
  Ease result;
  result.form_ = Form::steps;
  result.numbers_[0] = std::max(count, jump == Jump::none ? 2 : 1);
  result.numbers_[1] = static_cast<int>(jump <= Jump::none ? jump : Jump::end);
  return result;
}

Ease Ease::spring(double bounce) {
  bounce = std::min(detail::unit_clamp(bounce), detail::most_bounce);
  const double damping = 1 - bounce;
  return {Form::spring, bounce, spring_decay * std::sqrt(1 - (damping * damping)) / damping};
}

Ease Ease::power_in(double exponent) { return {Form::power_in, usable_exponent(exponent)}; }
Ease Ease::power_out(double exponent) { return {Form::power_out, usable_exponent(exponent)}; }
Ease Ease::power_in_out(double exponent) { return {Form::power_in_out, usable_exponent(exponent)}; }

double Ease::operator()(double progress) const {
  progress = detail::unit_clamp(progress);
  if (const detail::Polynomial* polynomial = detail::polynomial_of(*this)) return (*polynomial)(progress);
  const auto power = [this](double u) { return power_rise(numbers_[0], u); };
  switch (form_) {
    case Form::named: return other_named_ease(name_, progress);
    case Form::bezier: return css_bezier(numbers_, progress);
    case Form::steps: return css_steps(numbers_[0], static_cast<Jump>(static_cast<int>(numbers_[1])), progress);
    case Form::spring: return spring_rise(numbers_[1], progress);
    case Form::power_in: return power(progress);
    case Form::power_out: return 1 - power(1 - progress);
    case Form::power_in_out: return ease_in_and_out(progress, power);
    case Form::curve: break;
  }
  const double value = curve_ ? detail::curve_at_progress(*curve_, progress) : progress;
  return std::isfinite(value) ? value : progress;
}

const detail::Polynomial* detail::polynomial_of(const Ease& ease) {
  if (ease.form_ == Ease::Form::named && ease.name_ == Ease::linear) return &straight;
  return ease.form_ == Ease::Form::named && ease_is_polynomial[ease.name_] ? &ease_polynomials[ease.name_] : nullptr;
}

}  // namespace cueline
