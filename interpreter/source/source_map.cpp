#include "source/source_map.hpp"

#include <algorithm>
#include <utility>

#include "source/text.hpp"

namespace simrun::source {
namespace {

using LineStarts = std::vector<std::uint32_t>;

LineStarts find_line_starts(std::string_view text) {
    LineStarts starts{0};
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
        starts.push_back(static_cast<std::uint32_t>(end + 1));
    }
    return starts;
}

std::size_t line_number(const LineStarts& starts, std::uint32_t offset) {
    return std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin();
}

}  // namespace

struct SourceMap::File {
    std::string name;
    std::string text;
    std::optional<Span> included_from;
    LineStarts line_starts;
};

FileId SourceMap::add(std::string name, std::string text, std::optional<Span> included_from) {
    LineStarts starts = find_line_starts(text);
    files_.push_back(std::make_shared<File>(File{std::move(name), std::move(text), included_from, std::move(starts)}));
    return static_cast<FileId>(files_.size() - 1);
}

FileId SourceMap::add_instance(FileId file, Instance instance) {
    instances_.resize(files_.size());
    instances_.push_back(std::make_shared<Instance>(std::move(instance)));
    files_.push_back(files_.at(file));
    return static_cast<FileId>(files_.size() - 1);
}

const SourceMap::Instance* SourceMap::instance(FileId file) const {
    return file < instances_.size() ? instances_[file].get() : nullptr;
}

const std::string& SourceMap::name(FileId file) const {
    return files_.at(file)->name;
}

std::string_view SourceMap::text(FileId file) const {
    return files_.at(file)->text;
}

std::string_view SourceMap::text(Span span) const {
    const std::string_view up_to_end = text(span.file).substr(0, span.end);
    return up_to_end.substr(std::min<std::size_t>(span.begin, up_to_end.size()));
}

std::optional<Span> SourceMap::included_from(FileId file) const {
    return files_.at(file)->included_from;
}

Position SourceMap::position(Span span) const {
    const LineStarts& starts = files_.at(span.file)->line_starts;
    const std::size_t line = line_number(starts, span.begin);
    return {.line = line, .column = count_characters(text(Span{span.file, starts[line - 1], span.begin})) + 1};
}

Span SourceMap::first_line(Span span) const {
    const LineStarts& starts = files_.at(span.file)->line_starts;
    const std::size_t line = line_number(starts, span.begin);
    const std::size_t end = line < starts.size() ? starts[line] - 1 : text(span.file).size();
    return {span.file, starts[line - 1], static_cast<std::uint32_t>(end)};
}

}  // namespace simrun::source
