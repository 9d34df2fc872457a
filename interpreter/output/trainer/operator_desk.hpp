// What every panel of a trainer does with an operator's lines: it reads them, and accounts for each one.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "session/session.hpp"
#include "session/trainer.hpp"

namespace simrun::output {

class OperatorDesk : public OperatorPanel {
public:
    std::vector<OperatorLine> scripted_lines() final { return std::move(scripted_); }
    void applied(Run& run, const OperatorLine& line) final;
    void refused(Run& run, const std::string& reason) final;

protected:
    explicit OperatorDesk(const Program& model);

    // Lines known in advance: a whole file, or one line. Both throw FileError.
    void add_script(const std::string& file_name, std::string_view bytes);
    void add_scripted(const std::string& origin, std::string_view text);
    // Adds it to `lines`, or else refuses it.
    void read_live(Run& run, std::string_view text, std::vector<OperatorLine>& lines);

    // The lines that have been read, and neither applied nor refused.
    [[nodiscard]] Count waiting() const { return waiting_; }

private:
    virtual void show_applied(Run& run, const OperatorLine& line) = 0;
    virtual void show_refusal(Run& run, const std::string& reason) = 0;

    void complain_of_line(Run& run, const std::string& reason);

    const Environment& environment_;
    std::set<std::string> inputs_;
    std::vector<OperatorLine> scripted_;
    Count waiting_ = 0;
};

}  // namespace simrun::output
