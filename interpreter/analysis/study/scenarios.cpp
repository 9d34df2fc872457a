#include "analysis/study/scenarios.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "analysis/study/study_error.hpp"
#include "engine/kernel/types.hpp"
#include "session/session.hpp"
#include "source/number.hpp"
#include "source/text.hpp"

namespace simrun::analysis {
namespace {

[[noreturn]] void fail_too_many_scenarios() {
    throw StudyError(fmt::format("the sweep has more than {} scenarios; use fewer values", max_scenarios),
                     StudyError::Cause::limit);
}

// A text such as Tellers=4, split into its name and its value.
class Assignment {
public:
    Assignment(std::string_view origin, const std::string& text) : origin_(origin), text_(text) {
        const std::size_t sign = text.find('=');
        if (sign == std::string::npos) {
            refuse("write NAME=VALUE");
        }
        name_ = boost::trim_copy(text.substr(0, sign));
        value_ = text.substr(sign + 1);
    }

    [[nodiscard]] Factor single(const std::set<std::string>& settable) const {
        return checked({name_, key_in(settable), {number(value_)}});
    }

    [[nodiscard]] Factor several(const std::set<std::string>& settable) const {
        Factor factor{name_, key_in(settable), {}};
        std::vector<std::string> parts;
        boost::split(parts, value_, [](char character) { return character == ','; });
        for (const std::string& part : parts) {
            add_values(factor.values, part);
        }
        return checked(std::move(factor));
    }

    [[noreturn]] void refuse(std::string_view cause) const { throw StudyError({origin_, text_, std::string(cause)}); }

private:
    // A name alone is enough, unless it has definitions of two kinds.
    [[nodiscard]] std::string key_in(const std::set<std::string>& settable) const {
        const std::string name = to_upper(name_);
        const std::string bare = name.substr(name.find('$') + 1);
        std::set<std::string> keys;
        std::vector<std::string> spellings;
        for (const std::string_view key : settable) {
            const std::string kind(key.substr(0, key.find('$') + 1));
            const std::string spelling = (kind.empty() ? "EQU$" : kind) + bare;
            if ((name == bare || name == spelling) && covers(bare, key.substr(kind.size())) &&
                keys.insert(kind + bare).second) {
                spellings.push_back(spelling);
            }
        }
        if (keys.size() > 1) {
            refuse(fmt::format("{} has several definitions; write {}", name, fmt::join(spellings, " or ")));
        }
        if (keys.empty()) {
            refuse_unknown(name, settable);
        }
        return *keys.begin();
    }

    [[noreturn]] void refuse_unknown(const std::string& name, const std::set<std::string>& settable) const {
        std::set<std::string> known;
        std::ranges::transform(settable, std::inserter(known, known.end()), without_indices);
        if (std::ranges::any_of(known, [&](const std::string& each) { return covers(each, name); })) {
            refuse(fmt::format("there is no {}; an index must be a plain number, within the range of its array", name));
        }
        refuse(known.empty() ? "the model has no EQU, INITIAL or STORAGE to set"
                             : fmt::format("no EQU, INITIAL or STORAGE defines {}; the model has {}", name,
                                           fmt::join(known, ", ")));
    }

    [[nodiscard]] double number(const std::string& text) const {
        const std::optional<double> value = read_number(text);
        if (!value) {
            refuse(fmt::format("\"{}\" is not a number{}", text,
                               text.find_first_of(" ;") != std::string::npos
                                   ? "; put commas between values and a point in a fraction, as in 7.5,10"
                                   : ""));
        }
        return *value;
    }

    void add_values(std::vector<double>& values, const std::string& part) const {
        const std::size_t dots = part.find("..");
        if (dots == std::string::npos) {
            values.push_back(number(part));
            return;
        }
        const std::size_t colon = std::min(part.find(':', dots), part.size());
        const double first = number(part.substr(0, dots));
        const double last = number(part.substr(dots + 2, colon - dots - 2));
        const double step = colon == part.size() ? 1 : number(part.substr(colon + 1));
        if (step <= 0 || last < first || part.find("...") != std::string::npos) {
            refuse("a range is LOW..HIGH or LOW..HIGH:STEP, with a step above 0");
        }
        if (colon == part.size() && std::abs(std::remainder(last - first, 1)) > 1e-9) {
            refuse("steps of 1 do not reach the end of this range; give a step, as in 0.5..0.9:0.1");
        }
        // 0.1..0.3:0.1 must reach 0.3, and give 0.3 and not 0.30000000000000004.
        const double steps = std::floor((last - first) / step + 1e-9);
        if (steps + static_cast<double>(values.size()) >= max_scenarios) {
            fail_too_many_scenarios();
        }
        const double largest = std::max({std::abs(first), std::abs(last), step});
        const int decimals = std::max(0, 14 - static_cast<int>(std::floor(std::log10(largest))));
        for (int taken = 0; taken <= steps; ++taken) {
            values.push_back(number(fmt::format("{:.{}f}", first + taken * step, decimals)) + 0.0);  // never -0
        }
    }

    [[nodiscard]] Factor checked(Factor factor) const {
        constexpr Units most = std::numeric_limits<Units>::max();
        std::set<double> seen;
        for (const double value : factor.values) {
            if (factor.key.starts_with("S$") && (value < 1 || value > most || value != std::floor(value))) {
                refuse(fmt::format("the capacity of a storage is a whole number from 1 to {}, not {}", most, value));
            }
            if (!seen.insert(value).second) {
                refuse(fmt::format("the value {} is there twice", value));
            }
        }
        return factor;
    }

    std::string origin_;
    std::string text_;
    std::string name_;
    std::string value_;
};

}  // namespace

std::optional<double> read_number(std::string_view text) {
    return as_finite_number(boost::trim_copy(std::string(text)));
}

std::map<std::string, double> read_overrides(std::string_view origin, const std::vector<std::string>& texts,
                                             const std::set<std::string>& settable) {
    std::map<std::string, double> overrides;
    for (const std::string& text : texts) {
        const Assignment assignment(origin, text);
        const Factor factor = assignment.single(settable);
        if (!overrides.emplace(factor.key, factor.values.front()).second) {
            assignment.refuse(factor.name + " is set twice");
        }
    }
    return overrides;
}

std::map<std::string, double> unchecked_overrides(const std::vector<std::string>& texts) {
    std::map<std::string, double> overrides;
    for (const std::string& text : texts) {
        const std::size_t sign = text.find('=');
        if (const auto value = sign != std::string::npos ? read_number(text.substr(sign + 1)) : std::nullopt) {
            const std::string name = to_upper(boost::trim_copy(text.substr(0, sign)));
            overrides.emplace(name.starts_with("EQU$") ? name.substr(name.find('$') + 1) : name, *value);
        }
    }
    return overrides;
}

Factor read_sweep(std::string_view origin, const std::string& text, const std::set<std::string>& settable) {
    return Assignment(origin, text).several(settable);
}

void Grid::add(Factor factor) {
    size_ *= factor.values.size();
    if (size_ > max_scenarios) {
        fail_too_many_scenarios();
    }
    factors_.push_back(std::move(factor));
}

std::vector<double> Grid::values(std::size_t scenario) const {
    std::vector<double> chosen;
    std::size_t stride = size_;
    for (const Factor& factor : factors_) {
        stride /= factor.values.size();
        chosen.push_back(factor.values[scenario / stride % factor.values.size()]);
    }
    return chosen;
}

std::string Grid::describe(std::size_t scenario) const {
    std::vector<std::string> parts;
    for (const double value : values(scenario)) {
        parts.push_back(fmt::format("{}={}", factors_[parts.size()].name, value));
    }
    return fmt::to_string(fmt::join(parts, " "));
}

std::optional<std::size_t> Grid::neighbour(std::size_t scenario) const {
    std::size_t stride = 1;
    for (std::size_t factor = factors_.size(); factor-- > 0;) {
        const std::size_t count = factors_[factor].values.size();
        if (scenario / stride % count > 0) {
            return scenario - stride;
        }
        stride *= count;
    }
    return std::nullopt;
}

}  // namespace simrun::analysis
