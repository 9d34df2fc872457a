#include "apps/web/module/instrument.hpp"

namespace simrun::apps {
namespace {

class Panel final : public Instrument {
public:
    Json read(const Json& /*wish*/) override { return {}; }
};

}  // namespace

std::unique_ptr<Instrument> make_panel(const Program& /*model*/, Session& /*session*/) {
    return std::make_unique<Panel>();
}

}  // namespace simrun::apps
