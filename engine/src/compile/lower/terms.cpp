#include "compile/lower/terms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cueline::detail {

Terms::Terms() { terms_.push_back(constant_term({})); }

Operand Terms::add(Term term) {
  terms_.push_back(term);
  return Operand{static_cast<std::uint32_t>(terms_.size() - 1)};
}

Terms::Term Terms::constant_term(const Value& value) {
  std::uint8_t width = 4;
  while (width > 1 && value[width - 1U] == 0) --width;
  const auto offset = static_cast<std::uint32_t>(numbers_.size());
  numbers_.insert(numbers_.end(), value.begin(), value.begin() + width);
  return {.form = Form::constant, .width = width, .visit = Visit::done, .a = offset};
}

Value Terms::value_of(const Term& constant) const {
  Value value{};
  std::ranges::copy(std::span(numbers_).subspan(constant.a, constant.width), value.begin());
  return value;
}

std::uint32_t Terms::formula_index(Formula formula) {
  const auto index = static_cast<std::uint32_t>(std::ranges::find(formulas_, formula) - formulas_.begin());
  if (index == formulas_.size()) formulas_.push_back(formula);
  return index;
}

Operand Terms::constant(const Value& value) { return add(constant_term(value)); }

Operand Terms::computed(Formula formula, std::span<const Operand> arguments, std::uint8_t width) {
  const Operand term = held(formula_index(formula), arguments, width);
  terms_.back().kind = Calculation::Kind::formula;
  return term;
}

Operand Terms::held(std::uint32_t layer, std::span<const Operand> shares_and_values, std::uint8_t width) {
  const Operand term = placeholder();
  define(term, Calculation::Kind::held, width, layer, static_cast<std::uint32_t>(arguments_.size()),
         static_cast<std::uint32_t>(shares_and_values.size()));
  for (const Operand argument : shares_and_values) arguments_.push_back(static_cast<std::uint32_t>(argument));
  return term;
}

Operand Terms::placeholder() { return add({}); }

void Terms::alias(Operand term, Operand same) {
  terms_[static_cast<std::size_t>(term)].a = static_cast<std::uint32_t>(same);
}

void Terms::define(Operand term, Calculation::Kind kind, std::uint8_t width, std::uint32_t a, std::uint32_t b,
                   std::uint32_t c) {
  terms_[static_cast<std::size_t>(term)] = {
      .form = Form::calculation, .kind = kind, .width = width, .a = a, .b = b, .c = c};
}

std::span<const std::uint32_t> Terms::needs(const Term& term) const {
  if (term.form == Form::alias) return {&term.a, 1};
  const bool has_arguments = term.form == Form::calculation &&
                             (term.kind == Calculation::Kind::formula || term.kind == Calculation::Kind::held);
  return has_arguments ? std::span(arguments_).subspan(term.b, term.c) : std::span<const std::uint32_t>();
}

std::uint32_t Terms::past_alias(std::uint32_t term) const {
  return terms_[term].form == Form::alias ? terms_[term].a : term;
}

/// Depth first, with a stack of its own: a chain of `by` is as deep as it is long.
void Terms::simplify(std::uint32_t root) {
  if (terms_[root].visit == Visit::not_yet) stack_.push_back(root);
  while (!stack_.empty()) {
    Term& term = terms_[stack_.back()];
    term.visit = Visit::open;
    const std::span<const std::uint32_t> needed = needs(term);
    const auto next =
        std::ranges::find(needed, Visit::not_yet, [this](std::uint32_t index) { return terms_[index].visit; });
    if (next != needed.end()) {
      stack_.push_back(*next);
      continue;
    }
    fold(term);
    term.visit = Visit::done;
    stack_.pop_back();
  }
}

void Terms::fold(Term& term) {
  if (term.form == Form::alias && terms_[term.a].visit == Visit::open) {
    // An alias that closes a circle becomes a calculation, so that the ordering of the calculations finds it and
    // reports it.
    arguments_.push_back(term.a);
    const std::uint32_t copy = formula_index([](std::span<const Value> values) { return values[0]; });
    term = {.form = Form::calculation,
            .width = 4,
            .a = copy,
            .b = static_cast<std::uint32_t>(arguments_.size() - 1),
            .c = 1};
  } else if (term.form == Form::alias) {
    term.a = past_alias(term.a);
  } else if (term.kind == Calculation::Kind::formula) {
    values_.clear();
    for (const std::uint32_t index : needs(term)) {
      const Term& argument = terms_[past_alias(index)];
      if (argument.form != Form::constant) return;
      values_.push_back(value_of(argument));
    }
    term = constant_term(merged(formulas_[term.a](values_), first_components(term.width), {}));
  }
}

/// A clip's `from` is so often the `to` before it that sharing with the latest constant halves their number.
Ref Terms::link_constant(const Term& term, Program& program) {
  const std::span<const double> numbers = std::span(numbers_).subspan(term.a, term.width);
  const auto place_in = [&](auto& pool, Ref::Store store) {
    if (last_constant_.store() == store &&
        std::ranges::equal(numbers, std::span(pool).subspan(last_constant_.offset(), last_constant_.width())))
      return;
    if (!pool.empty()) pool.resize(pool.size() - Ref::spare);
    last_constant_ = Ref::at(store, pool.size(), term.width);
    for (const double number : numbers) pool.push_back(static_cast<std::remove_cvref_t<decltype(pool[0])>>(number));
    pool.resize(pool.size() + Ref::spare);
  };
  const auto fits_a_float = [](double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() && static_cast<float>(number) == number;
  };
  if (std::ranges::all_of(numbers, fits_a_float)) {
    place_in(program.floats, Ref::floats);
  } else {
    place_in(program.doubles, Ref::doubles);
  }
  return last_constant_;
}

Ref Terms::link(Operand term, Program& program) {
  if (term == zero()) return {};
  simplify(static_cast<std::uint32_t>(term));
  Term& data = terms_[past_alias(static_cast<std::uint32_t>(term))];
  if (data.visit == Visit::linked) return data.ref;
  data.visit = Visit::linked;
  if (data.form == Form::constant) {
    data.ref = link_constant(data, program);
  } else {
    data.ref = Ref::at(Ref::slots, program.room.slots, data.width);
    program.room.slots += data.width;
    program.calculations.push_back({data.kind, data.ref, data.a, data.b, data.c});
  }
  return data.ref;
}

void Terms::finish(Program& program) {
  // Linking a calculation's arguments adds calculations.
  for (std::size_t index = 0; index < program.calculations.size(); ++index) {
    const Calculation calculation = program.calculations[index];
    if (calculation.kind != Calculation::Kind::formula && calculation.kind != Calculation::Kind::held) continue;
    program.calculations[index].b = static_cast<std::uint32_t>(program.operands.size());
    if (calculation.kind == Calculation::Kind::held) program.calculations[index].c = calculation.c / 2;
    for (std::uint32_t i = 0; i < calculation.c; ++i)
      program.operands.push_back(link(Operand{arguments_[calculation.b + i]}, program));
    if (calculation.kind == Calculation::Kind::formula)
      program.room.arguments = std::max(program.room.arguments, calculation.c);
  }
  program.formulas = formulas_;
}

}  // namespace cueline::detail
