#include "apps/web/module/requests.hpp"

namespace simrun::apps {

void add_drawing(Requests& /*requests*/, const Language& /*language*/, LayoutEngine& /*graphviz*/) {}

}  // namespace simrun::apps
