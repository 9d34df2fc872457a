#include "apps/web/module/instrument.hpp"

namespace simrun::apps {
namespace {

class Gauges final : public Instrument {
public:
    Json read(const Json& /*wish*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Instrument> make_gauges(const Program& /*model*/, Session& /*session*/) {
    return std::make_unique<Gauges>();
}

}  // namespace simrun::apps
