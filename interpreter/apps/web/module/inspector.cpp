#include "apps/web/module/instrument.hpp"

namespace simrun::apps {
namespace {

class Inspector final : public Instrument {
public:
    Json read(const Json& /*wish*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Instrument> make_inspector(const Program& /*model*/, Session& /*session*/) {
    return std::make_unique<Inspector>();
}

}  // namespace simrun::apps
