#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace recna::io {

/// A number exactly as `%.{places}f` prints it, for up to 9 places, and many times faster: tables hold millions.
class Decimals {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing the text would cost more than writing it.
  Decimals(double value, int places) {
    static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    // Halves are exact below the limit, so the product's rounding may land on one but never crosses one.
    if (const double scaled = std::abs(value) * powers[places]; scaled < 1e15) {
      const auto whole = static_cast<std::int64_t>(scaled);
      if (const double rest = scaled - static_cast<double>(whole); rest != 0.5) {
        spell(whole + (rest > 0.5 ? 1 : 0), places, std::signbit(value));
        return;
      }
    }
    end_ = std::to_chars(text_.begin(), text_.end(), value, std::chars_format::fixed, places).ptr - text_.begin();
  }

  [[nodiscard]] std::string_view text() const { return {&text_[first_], end_ - first_}; }

 private:
  /// From the last digit to the sign.
  void spell(std::uint64_t digits, int places, bool negative) {
    std::size_t at = end_;
    const auto put_digit = [&] {
      text_[--at] = static_cast<char>('0' + digits % 10);
      digits /= 10;
    };
    for (int place = 0; place < places; ++place) put_digit();
    if (places > 0) text_[--at] = '.';
    put_digit();
    while (digits > 0) put_digit();
    text_[at - 1] = '-';
    first_ = negative ? at - 1 : at;
  }

  std::array<char, 320> text_;  ///< The largest double has 309 digits.
  std::size_t first_ = 0;
  std::size_t end_ = sizeof text_;
};

}  // namespace recna::io
