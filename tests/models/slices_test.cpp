// However a session's work is cut into slices, and wherever it pauses, each case must give the same output.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/cases.hpp"

namespace simrun::test {
namespace {

using engine::Count;

// A case that takes more actions than this is left out, to keep the test quick.
constexpr Count most_actions = 100'000;

// Keeps a breakpoint before the next move. It is set only during a run, because START accepts a model that cannot
// end if there is a breakpoint.
class PauseAtEveryMove final : public engine::Observer {
public:
    explicit PauseAtEveryMove(session::Session& session) : breakpoints_(session.breakpoints()) {
        session.observe(*this);
    }

    void renew() {
        breakpoints_.remove_if(is_mine);
        if (is_running_) {
            breakpoints_.add({.steps = 0, .number = 1});
        }
    }

private:
    static bool is_mine(const session::Breakpoint& breakpoint) { return breakpoint.number == 1; }

    void run_begins(engine::Run& /*run*/) override {
        is_running_ = true;
        renew();
    }
    void run_ends(engine::Run& /*run*/) override {
        is_running_ = false;
        renew();
    }

    session::Breakpoints& breakpoints_;
    bool is_running_ = false;
};

using Driver = std::function<Status(session::Session&)>;

// All that the case prints and writes, or nothing if `drive` leaves it unfinished. An endless loop is looked for only
// now and then, so it may be found some moves later: then only the fact counts.
std::optional<std::string> transcript(const Folder& folder, const apps::Options& options, const Driver& drive) {
    Simulation simulation(folder, options);
    const Status status = drive(simulation.session());
    if (status < Status::done) {
        return std::nullopt;
    }
    if (std::ranges::count(simulation.codes(), source::Code::endless_loop) > 0) {
        return "an endless loop";
    }
    std::string all = std::to_string(static_cast<int>(status)) + '\n' + simulation.out() + simulation.err();
    for (const auto& [name, bytes] : simulation.folder()) {
        all.append(name).append(bytes);
    }
    return all;
}

Driver in_slices_of(Count budget) {
    return [budget](session::Session& session) {
        Status status = Status::running;
        while (status < Status::done) {
            status = session.advance(budget);
        }
        return status;
    };
}

// Only the case's own STOP or STEP comes between.
Status in_one_piece(session::Session& session) {
    Status status = Status::paused;
    while (status == Status::paused) {
        status = session.advance(most_actions);
    }
    return status;
}

void expect_same_for_all_cases(const std::vector<Driver>& drivers) {
    using enum session::Section;
    int compared = 0;
    int too_long = 0;
    for (const std::filesystem::path& model : files_under("tests/cases", ".gps")) {
        const CaseFile file(model);
        if (!file.runs_in_process()) {
            continue;
        }
        apps::Options options = file.options();
        options.style.decimals = 6;
        options.style.sections.insert({current_chain, future_chain, matrices});
        if (options.check_only || !Simulation(file.folder, options).can_run()) {
            continue;
        }
        const std::optional<std::string> whole = transcript(file.folder, options, in_one_piece);
        ++(whole ? compared : too_long);
        for (std::size_t i = 0; whole && i < drivers.size(); ++i) {
            EXPECT_EQ(transcript(file.folder, options, drivers[i]).value_or(""), *whole) << model << ", driver " << i;
        }
    }
    testing::Test::RecordProperty("compared", compared);
    testing::Test::RecordProperty("too_long", too_long);
    EXPECT_GT(compared, 10 * too_long);
}

TEST(Slices, OfAnySizeChangeNoOutput) {
    expect_same_for_all_cases({in_slices_of(1), in_slices_of(3), in_slices_of(7), in_slices_of(613)});
}

TEST(Slices, PausesAtEveryMoveChangeNoOutput) {
    Count pauses = 0;
    expect_same_for_all_cases({[&](session::Session& session) {
        PauseAtEveryMove breakpoint(session);
        return session.advance_while([&](Status last) {
            pauses += last == Status::paused ? 1 : 0;
            breakpoint.renew();
            return true;
        });
    }});
    EXPECT_GT(pauses, 10'000);
}

}  // namespace
}  // namespace simrun::test
