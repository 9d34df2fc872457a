// A distribution's parameters, and the values that each may take.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/kernel/random_stream.hpp"

namespace simrun::stdlib {

// Where a whole number is needed, a fraction is dropped.
enum class Domain {
    stream,
    real,
    positive,
    probability,
    count,
    whole,
    // These compare with the first parameters after the stream, which are the min and the max.
    above_min,
    whole_from_min,
    between_min_and_max,
};

// The arguments of one call. The stream is the first.
using DistributionArguments = std::span<const double>;

class Distribution {
public:
    struct Parameter {
        std::string_view name;
        Domain domain;
    };

    // `parameters` are those after the stream.
    Distribution(std::string_view name, std::vector<Parameter> parameters);

    [[nodiscard]] std::vector<std::string> parameter_names() const;

    [[nodiscard]] bool accepts(DistributionArguments arguments) const {
        return first_invalid(arguments) == arguments.size();
    }
    [[noreturn]] void fail_invalid(DistributionArguments arguments) const;
    [[noreturn]] void fail_overflow(DistributionArguments arguments) const;

private:
    static constexpr std::size_t min_index = 1;
    static constexpr std::size_t max_index = 2;
    // Beyond 2^53 a real no longer says which whole number it is.
    static constexpr double largest_whole = 9007199254740992.0;

    [[nodiscard]] std::size_t first_invalid(DistributionArguments arguments) const {
        std::size_t index = 0;
        while (index < arguments.size() && contains(parameters_[index].domain, arguments[index], arguments)) {
            ++index;
        }
        return index;
    }

    static bool contains(Domain domain, double value, DistributionArguments arguments) {
        switch (domain) {
        case Domain::stream:
            return value >= 1 && value < RandomStream::modulus;
        case Domain::real:
            return true;
        case Domain::positive:
            return value > 0;
        case Domain::probability:
            return value > 0 && value < 1;
        case Domain::count:
            return value >= 1 && value <= largest_whole;
        case Domain::whole:
            return std::abs(value) <= largest_whole;
        case Domain::above_min:
            return value > arguments[min_index];
        case Domain::whole_from_min:
            return std::trunc(value) >= std::trunc(arguments[min_index]) && value <= largest_whole;
        case Domain::between_min_and_max:
            return value > arguments[min_index] && value < arguments[max_index];
        }
        return false;
    }

    static std::string requirement(Domain domain, double value, DistributionArguments arguments);
    [[nodiscard]] std::string usage() const;

    std::string_view name_;
    std::vector<Parameter> parameters_;
};

}  // namespace simrun::stdlib
