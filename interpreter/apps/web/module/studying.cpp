#include "apps/web/module/requests.hpp"

namespace simrun::apps {

void add_studying(Requests& /*requests*/, const Language& /*language*/) {}

}  // namespace simrun::apps
