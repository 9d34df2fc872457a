#include "apps/web/module/instrument.hpp"

namespace simrun::apps {
namespace {

class Traffic final : public Instrument {
public:
    Json read(const Json& /*wish*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Instrument> make_traffic(const Program& /*model*/, Session& /*session*/) {
    return std::make_unique<Traffic>();
}

}  // namespace simrun::apps
