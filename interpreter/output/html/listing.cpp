#include "output/html/listing.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "output/diagram/structure.hpp"
#include "output/html/markup.hpp"

namespace simrun::output {
namespace {

// Each instance is another id for its component's file, which is listed once.
FileId first_id_of(const SourceMap& sources, FileId file) {
    FileId first = 0;
    while (sources.name(first) != sources.name(file)) {
        ++first;
    }
    return first;
}

std::string numbered_line_anchor(FileId file, std::size_t line) {
    return fmt::format("line-{}-{}", file, line);
}

std::set<FileId> listed_files(const Model& model) {
    const SourceMap& sources = model.vocabulary.sources;
    const Structure structure = structure_of(model);
    std::set<FileId> files{0};
    for (const Structure::Part& part : structure.parts) {
        files.insert(first_id_of(sources, part.statement->span.file));
    }
    for (std::size_t i = 1; i < structure.instances.size(); ++i) {
        files.insert(first_id_of(sources, structure.instances[i].statement->span.file));
    }
    return files;
}

}  // namespace

std::string listing(const Model& model) {
    const SourceMap& sources = model.vocabulary.sources;
    std::string text;
    for (const FileId file : listed_files(model)) {
        text += file == 0 ? "" : "<h3>" + escaped(sources.name(file)) + "</h3>";
        text += "<pre class='listing'>";
        std::istringstream lines{std::string(sources.text(file))};
        std::size_t number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            text += fmt::format("<span id='{}' data-line='{}'>{}\n</span>", numbered_line_anchor(file, number), number,
                                escaped_lines(line));
        }
        text += "</pre>\n";
    }
    return text;
}

std::string line_anchor(const SourceMap& sources, Span span) {
    return numbered_line_anchor(first_id_of(sources, span.file), sources.position(span).line);
}

}  // namespace simrun::output
