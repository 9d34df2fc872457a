#include "apps/web/module/workbench.hpp"

#include <new>

#include "analysis/study/study_error.hpp"
#include "output/trace/block_names.hpp"
#include "source/text.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::apps {
namespace {

// A model's strings may hold any bytes, and a MessagePack string may not.
void mend_strings(Json& json) {
    if (json.is_string()) {
        auto& text = json.get_ref<std::string&>();
        text = as_valid_utf8(text);
    } else if (json.is_structured()) {
        for (Json& member : json) {
            mend_strings(member);
        }
    }
}

Json answer_to(const Json& request, const Requests& requests) {
    const auto refusal = [](const char* reason) { return Json{{"refusal", reason}}; };
    try {
        return {{"value", requests.at(request.at(0))(request.at(1))}};
    } catch (const BadRequest& error) {
        return refusal(error.what());
    } catch (const FileError& error) {
        return refusal(error.what());
    } catch (const StudyError& error) {
        return refusal(error.what());
    } catch (const LayoutError& error) {
        return refusal(error.what());
    } catch (const Json::exception& error) {
        return refusal(error.what());
    } catch (const std::bad_alloc&) {
        return refusal("there is not enough memory in the browser for this");
    }
}

}  // namespace

Workbench::Workbench(LayoutEngine& graphviz) : language_(stdlib::standard_language()) {
    add_reading(requests_, language_);
    add_editing(requests_, language_);
    add_drawing(requests_, language_, graphviz);
    add_simulating(requests_, language_);
    add_gauging(requests_, language_);
    add_training(requests_, language_);
    add_studying(requests_, language_);
}

std::string Workbench::answer(const std::string& request) {
    Json answer = answer_to(Json::from_msgpack(request), requests_);
    mend_strings(answer);
    std::string bytes;
    Json::to_msgpack(answer, bytes);
    return bytes;
}

}  // namespace simrun::apps
