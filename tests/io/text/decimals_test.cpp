#include "io/text/decimals.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <cstdio>
#include <limits>
#include <string>

namespace recna::io {
namespace {

std::string by_printf(double value, int places) {
  std::array<char, 400> text{};
  std::snprintf(text.data(), text.size(), "%.*f", places, value);
  return text.data();
}

TEST(Decimals, AgreesWithPrintfOnAnyNumberAndAroundHalves) {
  EXPECT_TRUE(rc::check([](std::uint64_t bits, std::int64_t whole) {
    for (int places = 0; places <= 9; ++places) {
      for (int shift = 0; shift < 64; ++shift) {
        const double half = (static_cast<double>(whole >> shift) + 0.5) / std::pow(10, places);
        for (const double value :
             {half, std::nextafter(half, 0), std::nextafter(half, 2 * half),
              std::ldexp(static_cast<double>(whole), -shift), std::bit_cast<double>(std::rotl(bits, shift))}) {
          RC_ASSERT(std::string(Decimals(value, places).text()) == by_printf(value, places));
        }
      }
    }
  }));
}

TEST(Decimals, AgreesWithPrintfAtTheExtremes) {
  using Limits = std::numeric_limits<double>;
  for (const double value :
       {0.0, -0.0, -1e-9, 0.9999999, 1e15, Limits::lowest(), Limits::infinity(), Limits::quiet_NaN()}) {
    for (const int places : {0, 3, 9}) EXPECT_EQ(Decimals(value, places).text(), by_printf(value, places));
  }
}

}  // namespace
}  // namespace recna::io
