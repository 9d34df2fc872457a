// The editor's requests.
#include "analysis/checks/checks.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/requests.hpp"

namespace simrun::apps {

void add_editing(Requests& requests, const Language& language) {
    requests["check"] = [&language](const Json& question) -> Json {
        MessageList list;
        const LoadedModel model(language, question.at("model"), list);
        if (model.can_run()) {
            for (const Diagnostic& finding : check_model(model.program, model.program.diagnostics)) {
                list.diagnose(finding, model.program.vocabulary.sources);
            }
        }
        return {{"messages", list.messages}};
    };
}

}  // namespace simrun::apps
