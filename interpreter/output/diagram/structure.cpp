#include "output/diagram/structure.hpp"

namespace simrun::output {
namespace {

using PartKind = Structure::Part::Kind;

class StructureFinder {
public:
    explicit StructureFinder(const Model& model) : model_(model), next_reader_(model.net.readers.begin()) {}

    Structure find() {
        found_.instances.push_back({});
        for (const WrittenStatement& statement : model_.outline.statements) {
            add(statement);
        }
        for (BlockNumber block = 0; block <= model_.block_count(); ++block) {
            add_ways(block);
        }
        for (std::size_t part = 0; part < found_.parts.size(); ++part) {
            add_arcs(part);
        }
        for (std::size_t i = 1; i < found_.instances.size(); ++i) {
            if (const Structure::Instance& instance = found_.instances[i]; instance.first < instance.last) {
                found_.instances[instance.parent].children.push_back(i);
            }
        }
        return std::move(found_);
    }

private:
    void add(const WrittenStatement& statement) {
        const SourceMap::Instance* within = model_.vocabulary.sources.instance(statement.span.file);
        const std::size_t owner = within == nullptr || within->name.empty() ? 0 : instances_.at(within->name);
        const std::size_t next = found_.parts.size();
        if (statement.kind == PartKind::block) {
            add_part({PartKind::block, &statement, blocks_.size(), owner, reader_declared_by(statement)});
            blocks_.push_back(next);
        } else if (statement.kind == PartKind::place) {
            add_part({PartKind::place, &statement, places_.size(), owner});
            places_.emplace(model_.net.places[places_.size()].label.name, next);
        } else if (statement.kind == PartKind::transition) {
            add_part({PartKind::transition, &statement, transition_count_++, owner, &*next_reader_++});
        } else {
            instances_.emplace(statement.full_label, found_.instances.size());
            found_.instances.push_back({statement.full_label, &statement, owner, next, next});
        }
    }

    // Null unless the block takes tokens from a place. The readers are in text order too.
    const NetPlan::Reader* reader_declared_by(const WrittenStatement& block) {
        if (next_reader_ == model_.net.readers.end()) {
            return nullptr;
        }
        const Span span = next_reader_->label.span;
        const bool is_inside =
            span.file == block.span.file && span.begin >= block.span.begin && span.end <= block.span.end;
        return is_inside ? &*next_reader_++ : nullptr;
    }

    void add_part(const Structure::Part& part) {
        found_.parts.push_back(part);
        for (std::size_t holder = part.instance; holder != 0; holder = found_.instances[holder].parent) {
            found_.instances[holder].last = found_.parts.size();
        }
        found_.instances.front().last = found_.parts.size();
    }

    // ---- Between blocks

    Structure::Part& block(BlockNumber number) { return found_.parts[blocks_[number - 1]]; }

    void add_ways(BlockNumber from) {
        const BlockInfo& info = model_.flow[from];
        if (from != no_block && info.falls_through) {
            add_way(from, from + 1);
        }
        if (info.is_source) {
            add_way(no_block, from);
        }
        for (const Successor& successor : info.successors) {
            add_way(from, successor.block);
        }
    }

    void add_way(BlockNumber from, BlockNumber to) {
        if (to > model_.block_count()) {
            return;
        }
        if (to == no_block) {
            found_.has_computed_jump = true;
            if (from != no_block) {
                block(from).computes = true;
            }
        } else if (from == no_block) {
            ++block(to).ways_in;
        } else if (found_.links.insert({{blocks_[from - 1], blocks_[to - 1]}, {.is_main = to == from + 1}}).second) {
            ++block(to).ways_in;
            ++block(from).ways_out;
        }
    }

    // ---- To and from places

    void add_arcs(std::size_t index) {
        const Structure::Part& part = found_.parts[index];
        if (const NetPlan::Reader* reader = part.reader) {
            // If a transition uses all its places alike, their order does not matter, so its arcs have no numbers.
            const bool is_numbered =
                reader->needs_tokens != NetPlan::Needs::all || reader->needs_room != NetPlan::Needs::all;
            join(index, reader->inputs, false, is_numbered);
            join(index, reader->outputs, true, is_numbered);
        }
        if (part.kind == PartKind::block) {
            add_puts(index, model_.flow[static_cast<BlockNumber>(part.row + 1)]);
        }
        for (const NameId name : part.statement->new_tokens) {
            if (places_.contains(name)) {
                found_.links.insert({{index, places_.at(name)}, {.is_new_token = true}});
            }
        }
    }

    void add_puts(std::size_t part, const BlockInfo& info) {
        for (const EntityUse& use : info.entities) {
            if (use.action != EntityUse::Action::puts_in || use.entity.kind() != nets::Place::kind) {
                continue;
            }
            if (places_.contains(use.entity.name())) {
                found_.links.insert({{part, places_.at(use.entity.name())}, {}});
            } else {
                found_.parts[part].computes = true;
            }
        }
    }

    void join(std::size_t part, const std::vector<WrittenName>& places, bool are_outputs, bool is_numbered) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            const std::size_t place = places_.at(places[i].name);
            found_.links[are_outputs ? std::pair(part, place) : std::pair(place, part)].label =
                is_numbered && places.size() > 1 ? std::to_string(i + 1) : "";
        }
    }

    const Model& model_;
    std::vector<NetPlan::Reader>::const_iterator next_reader_;
    Structure found_;
    std::vector<std::size_t> blocks_;  // their parts
    std::map<NameId, std::size_t> places_;
    std::map<std::string, std::size_t> instances_;
    std::size_t transition_count_ = 0;
};

}  // namespace

Structure structure_of(const Model& model) {
    return StructureFinder(model).find();
}

}  // namespace simrun::output
