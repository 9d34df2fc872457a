// What the shared library exports.
#include <fmt/format.h>

#include <algorithm>
#include <simrun/simrun.hpp>
#include <stdexcept>
#include <utility>

#include "apps/sdk/collected_run.hpp"
#include "apps/sdk/guest_block.hpp"
#include "source/text.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun {

using namespace apps;

namespace {

// Past the last field if there is none.
std::size_t place_of(const ReportSection& section, std::string_view field) {
    return std::ranges::find(section.fields, field) - section.fields.begin();
}

}  // namespace

double Report::number(std::string_view section, std::string_view name, std::string_view field) const {
    const auto require = [&](bool condition, std::string_view otherwise) {
        if (!condition) {
            throw std::out_of_range(
                fmt::format("the report has no {} of {} in {}: {}", field, name, section, otherwise));
        }
    };
    const auto found = sections.find(section);
    require(found != sections.end(), "there is no such section");
    const ReportSection& part = found->second;
    const std::size_t wanted = place_of(part, field);
    require(wanted < part.fields.size(), "there is no such field");
    const std::size_t key = std::min(place_of(part, "name"), place_of(part, "label"));
    require(key < part.fields.size(), "its rows have no names");

    const auto is_named = [key, upper = ReportSection::Cell(to_upper(name))](const auto& row) {
        return row[key] == upper;
    };
    const auto row = std::ranges::find_if(part.rows, is_named);
    require(row != part.rows.end(), "no row has that name");
    require(std::none_of(row + 1, part.rows.end(), is_named), "several rows have that name");
    require(std::holds_alternative<double>((*row)[wanted]), "it is not a number");
    return std::get<double>((*row)[wanted]);
}

struct Simulator::Parts {
    Language language = stdlib::standard_language();
};

Simulator::Simulator() : parts_(std::make_unique<Parts>()) {}
Simulator::Simulator(Simulator&& other) noexcept = default;
Simulator& Simulator::operator=(Simulator&& other) noexcept = default;
Simulator::~Simulator() = default;

void Simulator::add_block(std::string_view verb, std::vector<BlockOperand> operands,
                          std::function<void(Visit&)> action) {
    GuestBlockType type{std::move(operands), {}};
    if (action) {
        type.action = [action = std::move(action)](Visit& visit) {
            action(visit);
            return 0.0;
        };
    }
    add_guest_block(parts_->language, verb, std::move(type));
}

void Simulator::add_delay_block(std::string_view verb, std::vector<BlockOperand> operands,
                                std::function<double(Visit&)> action) {
    add_guest_block(parts_->language, verb,
                    {.operands = std::move(operands), .action = std::move(action), .takes_time = true});
}

Results Simulator::run_file(const std::filesystem::path& file, const RunOptions& options) const {
    return run_and_collect(parts_->language, file, std::nullopt, options);
}

Results Simulator::run_text(std::string_view text, const std::filesystem::path& file, const RunOptions& options) const {
    return run_and_collect(parts_->language, file, text, options);
}

}  // namespace simrun
