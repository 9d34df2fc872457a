// Conducts a Study from beginning to end, for a caller that can wait for its workers, and keeps its journal.
#pragma once

#include "analysis/study/findings.hpp"
#include "analysis/study/journal.hpp"
#include "analysis/study/plan.hpp"
#include "analysis/study/workers.hpp"

namespace simrun::analysis {

// Is told of a study's results in order, whether they are new or read from the journal. Calls never overlap.
class StudyListener {
public:
    virtual ~StudyListener() = default;

    virtual void round_begins(Count tasks) = 0;
    virtual void task_done(const Task& task, const TaskResult& seen, bool is_recalled) = 0;
    // The study has been interrupted. True asks for what it has found so far, with no verdict.
    virtual bool settles_for_less() { return false; }
};

// The journal may be null. Throws StudyError and StudyInterrupted.
StudyFindings conduct_study(const Plan& plan, Workers& workers, Journal* journal, StudyListener& listener);

}  // namespace simrun::analysis
