// Changing a model's definitions from outside: to one value, or to each of several in turn.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::analysis {

// Each has its own statistics in memory, and a mistyped range should be refused before it runs for days.
inline constexpr std::size_t max_scenarios = 10'000;

// A finite number, with nothing but spaces around it.
std::optional<double> read_number(std::string_view text);

// A definition and the values that it is to take.
struct Factor {
    std::string name;  // as the user wrote it
    std::string key;   // in Model::settable
    std::vector<double> values;
};

// These read "NAME=3", and "NAME=1..8", "NAME=1..2:0.5" or "NAME=1,2,5". They throw a StudyError,
// whose message starts with `origin`.
std::map<std::string, double> read_overrides(std::string_view origin, const std::vector<std::string>& texts,
                                             const std::set<std::string>& settable);
Factor read_sweep(std::string_view origin, const std::string& text, const std::set<std::string>& settable);

// For translation, which comes before the names can be checked. It leaves out a text that read_overrides() will refuse
// for its form.
std::map<std::string, double> unchecked_overrides(const std::vector<std::string>& texts);

// Every combination of some factors' values, numbered from 0. The last factor changes fastest.
// With no factors there is one scenario: the model as it is.
class Grid {
public:
    // Throws StudyError.
    void add(Factor factor);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::vector<Factor>& factors() const { return factors_; }
    // One for each factor.
    [[nodiscard]] std::vector<double> values(std::size_t scenario) const;
    // "Tellers=3 Gap=1.5"
    [[nodiscard]] std::string describe(std::size_t scenario) const;
    // The earlier scenario that this one is compared with: one step back in the last factor that has a step to go back.
    [[nodiscard]] std::optional<std::size_t> neighbour(std::size_t scenario) const;

private:
    std::vector<Factor> factors_;
    std::size_t size_ = 1;
};

}  // namespace simrun::analysis
