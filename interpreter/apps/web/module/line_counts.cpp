// The counts of the blocks on each line of one file, for the editor's margin.
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "apps/web/module/instrument.hpp"
#include "apps/web/module/packed.hpp"

namespace simrun::apps {
namespace {

class LineCounts final : public Instrument {
public:
    LineCounts(const Program& model, const Run& run) : model_(model), run_(run) {}

    Json read(const Json& wish) override {
        if (wish.at("file") != file_) {
            choose_file(wish.at("file"));
        }
        std::vector<double> rows;
        for (const auto& [line, blocks] : blocks_by_line_) {
            BlockCounts sum;
            for (const BlockNumber block : blocks) {
                sum.entries += run_.counts(block).entries;
                sum.exits += run_.counts(block).exits;
            }
            rows.insert(rows.end(), {static_cast<double>(line), static_cast<double>(sum.entries),
                                     static_cast<double>(sum.current())});
        }
        return {{"file", file_}, {"rows", packed(rows)}};
    }

private:
    void choose_file(const std::string& name) {
        const SourceMap& sources = model_.vocabulary.sources;
        file_ = name;
        blocks_by_line_.clear();
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            if (const Span span = model_.block(block).span; sources.name(span.file) == name) {
                blocks_by_line_[sources.position(span).line].push_back(block);
            }
        }
    }

    const Program& model_;
    const Run& run_;
    std::string file_;
    // A line in a component has a block for each instance.
    std::map<std::size_t, std::vector<BlockNumber>> blocks_by_line_;
};

}  // namespace

std::unique_ptr<Instrument> make_line_counts(const Program& model, Session& session) {
    return std::make_unique<LineCounts>(model, session.run());
}

}  // namespace simrun::apps
