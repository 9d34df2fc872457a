// The page's breakpoints, set in a session. Each is on a line, at a time or on a condition.
#pragma once

#include <map>
#include <string>

#include "apps/web/module/json.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// The session knows breakpoints on blocks. Those on transitions and events are watched here.
class BreakpointList final : public Observer {
public:
    BreakpointList(const Program& model, Session& session);

    // It costs nothing if the list is the same as before.
    void set(const Json& list);
    // The ids of those that made the last pause.
    Json take_hits();
    // What is wrong with any of them.
    [[nodiscard]] const Json& faults() const { return faults_; }
    // The run rests here, so it will not pause here again.
    void pass() { passed_ = session_.moves(); }

    [[nodiscard]] Detail detail(const Run& /*run*/) const override {
        return parts_.empty() ? Detail::runs : Detail::instants;
    }
    bool pauses_before(Run& run, const Next& next) override;

private:
    void add_on_line(Count id, const std::string& file, std::size_t line);
    void add_on_condition(Count id, const std::string& text);

    const Program& model_;
    Session& session_;
    Json list_ = Json::array();
    Json faults_ = Json::array();
    std::map<std::string, Count> parts_;  // the id for each name
    Count part_hit_ = 0;
    Count passed_ = -1;
};

}  // namespace simrun::apps
