#include "apps/web/module/instrument.hpp"

namespace simrun::apps {
namespace {

class LineCounts final : public Instrument {
public:
    Json read(const Json& /*wish*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Instrument> make_line_counts(const Program& /*model*/, Session& /*session*/) {
    return std::make_unique<LineCounts>();
}

}  // namespace simrun::apps
