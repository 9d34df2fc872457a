// An instrument shows the page one side of a simulation. It costs nothing until a view of the page wishes for it.
#pragma once

#include <memory>

#include "apps/web/module/json.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class Instrument {
public:
    virtual ~Instrument() = default;

    // Before the first move, and again before each slice. The wish is null while no view wants a reading.
    virtual void adjust(const Json& /*wish*/) {}
    // After each slice, if there is a wish. It must not change the run.
    virtual Json read(const Json& wish) = 0;
};

// Each may add observers to the session, and must outlive its last advance.
std::unique_ptr<Instrument> make_line_counts(const Program& model, Session& session);
std::unique_ptr<Instrument> make_traffic(const Program& model, Session& session);
std::unique_ptr<Instrument> make_gauges(const Program& model, Session& session);
std::unique_ptr<Instrument> make_inspector(const Program& model, Session& session);
std::unique_ptr<Instrument> make_panel(const Program& model, Session& session);

}  // namespace simrun::apps
