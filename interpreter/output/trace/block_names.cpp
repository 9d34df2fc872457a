#include "output/trace/block_names.hpp"

#include <charconv>

#include "source/printable.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

BlockPlace labelled_place(const Model& model, NameId label, Span span) {
    const SourceMap& sources = model.vocabulary.sources;
    BlockPlace place;
    place.label = label == no_name ? "" : model.vocabulary.symbols.text(label);
    place.file = sources.name(span.file);
    place.line = sources.position(span).line;
    place.short_position = (span.file == 0 ? "" : printable(place.file) + ":") + std::to_string(place.line);
    return place;
}

}  // namespace

std::optional<Count> whole_number_in(std::string_view text) {
    Count number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_whole = error == std::errc() && end == text.data() + text.size() && !text.starts_with('-');
    return is_whole ? std::optional(number) : std::nullopt;
}

BlockNumber block_named(const Model& model, std::string_view text) {
    if (const std::optional<Count> number = whole_number_in(text)) {
        if (*number < 1 || *number > model.block_count()) {
            throw BadRequest(fmt::format("there is no block {}: the model has {}", *number, model.block_count()));
        }
        return static_cast<BlockNumber>(*number);
    }
    const std::string label = to_upper(text);
    std::vector<std::string_view> labels;
    for (const DeclaredName& name : model.vocabulary.symbols.names()) {
        if (name.labelled_block == no_block) {
            continue;
        }
        if (name.text == label) {
            return name.labelled_block;
        }
        labels.emplace_back(name.text);
    }
    const auto closest = closest_word(label, labels);
    throw BadRequest(fmt::format("no block has the label {}; {}", printable(label),
                                 closest ? "did you mean " + *closest + "?" : "give a label or a block's number"));
}

BlockPlace place_of(const Model& model, BlockNumber block) {
    const PlacedBlock& placed = model.block(block);
    const SourceMap& sources = model.vocabulary.sources;
    BlockPlace place = labelled_place(model, placed.label, placed.span);
    place.statement = with_single_spaces(place.label + " " + printable(sources.text(placed.span)));
    return place;
}

std::map<std::string, BlockPlace> places_of_net_parts(const Model& model) {
    std::map<std::string, BlockPlace> places;
    const auto add = [&](const auto& parts) {
        for (const auto& part : parts) {
            const BlockPlace place = labelled_place(model, part.label.name, part.label.span);
            places.emplace(place.label, place);
        }
    };
    add(model.net.places);
    add(model.net.readers);
    add(model.net.events);
    return places;
}

}  // namespace simrun::output
