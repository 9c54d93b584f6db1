#pragma once

// Comes before a program whose integers have been widened by toolchain/source.cpp. It supplies
// what the standard library lacks for the wider types.

#include <algorithm>
#include <climits>
#include <cstdio>
#include <istream>
#include <ostream>
#include <string>
#include <type_traits>

namespace std {

using refute_short = int;
using refute_int = long;
using refute_long = __int128;

// These are templates, so that a program's own overloads come first.
template <class Type, class Result>
using if_refute_long = enable_if_t<is_same<Type, refute_long>::value, Result>;

template <class Type>
if_refute_long<Type, string> to_string(Type value) {
  string digits;
  for (Type rest = value; rest != 0 || digits.empty(); rest /= 10) {
    digits += static_cast<char>('0' + (rest < 0 ? -(rest % 10) : rest % 10));
  }
  return (value < 0 ? "-" : "") + string(digits.rbegin(), digits.rend());
}

template <class Type>
if_refute_long<Type, ostream&> operator<<(ostream& out, Type value) {
  return out << to_string(value);
}

template <class Type>
if_refute_long<Type, istream&> operator>>(istream& in, Type& value) {
  long long narrow = 0;
  in >> narrow;
  value = narrow;
  return in;
}

// What the library returns keeps its type, so the two sides of these may no longer agree.
template <class One, class Other>
using refute_mixed =
    enable_if_t<!is_same<One, Other>::value && is_integral<One>::value && is_integral<Other>::value,
                decltype(One() + Other())>;

template <class One, class Other>
constexpr refute_mixed<One, Other> min(One one, Other other) {
  return other < one ? other : one;
}

template <class One, class Other>
constexpr refute_mixed<One, Other> max(One one, Other other) {
  return one < other ? other : one;
}

// Gives scanf a variable of the old width, and copies that when the call is over.
template <class Wide, class Narrow>
struct refute_slot {
  Wide* target;
  Narrow value = static_cast<Narrow>(*target);

  ~refute_slot() { *target = value; }
  Narrow* get() { return &value; }
};

template <class Pointer>
struct refute_plain_slot {
  Pointer target;

  Pointer get() { return target; }
};

template <class Pointer>
refute_plain_slot<Pointer> refute_slot_for(Pointer target) {
  return {target};
}

inline refute_slot<refute_short, short> refute_slot_for(refute_short* target) {
  return {target};
}

inline refute_slot<refute_int, int> refute_slot_for(refute_int* target) {
  return {target};
}

inline refute_slot<refute_long, long long> refute_slot_for(refute_long* target) {
  return {target};
}

template <class... Pointers>
int refute_scanf(const char* format, Pointers... targets) {
  return scanf(format, refute_slot_for(targets).get()...);
}

template <class Type, enable_if_t<!is_integral<Type>::value, int> = 0>
Type refute_printed(Type value) {
  return value;
}

// No answer has more than 64 bits, so a value beyond them only has to look different.
template <class Type, enable_if_t<is_integral<Type>::value, int> = 0>
long long refute_printed(Type value) {
  const refute_long wide = value;
  return is_signed<Type>::value ? min<refute_long>(max<refute_long>(wide, LLONG_MIN), LLONG_MAX)
                                : wide;
}

// Every integer is passed as a long long, so every %d becomes %lld.
template <class... Values>
int refute_printf(const char* format, Values... values) {
  string wide = format;
  for (size_t at = wide.find('%'); at != string::npos; at = wide.find('%', at + 1)) {
    const size_t length = min(wide.find_first_not_of("0123456789+-#.* ", at + 1), wide.size());
    at = min(wide.find_first_not_of("lh", length), wide.size());
    if (wide[at] == 'd' || wide[at] == 'i') {
      wide.replace(length, at - length, "ll");
      at = length + 2;
    }
  }
  return printf(wide.c_str(), refute_printed(values)...);
}

}  // namespace std

using std::refute_int;
using std::refute_long;
using std::refute_printf;
using std::refute_scanf;
using std::refute_short;
