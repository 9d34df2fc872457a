#include "stdlib-blocks/procedures/distribution.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/kernel/run_error.hpp"

namespace simrun::stdlib {

Distribution::Distribution(std::string_view name, std::vector<Parameter> parameters)
    : name_(name), parameters_(std::move(parameters)) {
    parameters_.insert(parameters_.begin(), {"stream", Domain::stream});
}

std::vector<std::string> Distribution::parameter_names() const {
    std::vector<std::string> names;
    for (const Parameter& parameter : parameters_) {
        names.emplace_back(parameter.name);
    }
    return names;
}

std::string Distribution::requirement(Domain domain, double value, DistributionArguments arguments) {
    switch (domain) {
    case Domain::stream:
        return fmt::format("from 1 to {}", RandomStream::modulus - 1);
    case Domain::probability:
        return "above 0 and below 1";
    case Domain::count:
        return value < 1 ? "1 or more" : "at most 2^53";
    case Domain::whole:
        return "from -2^53 to 2^53";
    case Domain::above_min:
        return fmt::format("above the min, {}", arguments[min_index]);
    case Domain::whole_from_min:
        return value > largest_whole ? "at most 2^53" : fmt::format("at least the min, {}", arguments[min_index]);
    case Domain::between_min_and_max:
        return fmt::format("above the min, {}, and below the max, {}", arguments[min_index], arguments[max_index]);
    default:
        return "above 0";
    }
}

// The usual slip is to give the arguments in another program's order.
std::string Distribution::usage() const {
    return fmt::format("the arguments are {}({})", name_, fmt::join(parameter_names(), ", "));
}

void Distribution::fail_invalid(DistributionArguments arguments) const {
    const std::size_t index = first_invalid(arguments);
    const auto [parameter, domain] = parameters_[index];
    throw RunError(fmt::format("the {} of {} is {}, but must be {}", parameter, name_, arguments[index],
                               requirement(domain, arguments[index], arguments)),
                   usage());
}

void Distribution::fail_overflow(DistributionArguments arguments) const {
    throw RunError(
        fmt::format("arithmetic overflow: {}({}) drew a value that is too large", name_, fmt::join(arguments, ", ")),
        usage());
}

}  // namespace simrun::stdlib
