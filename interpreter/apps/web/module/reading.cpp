// The requests that turn a file's bytes into text.
#include "apps/platform/encodings.hpp"
#include "apps/web/module/requests.hpp"
#include "source/file_text.hpp"
#include "source/text.hpp"

namespace simrun::apps {

void add_reading(Requests& requests) {
    requests["read"] = [](const Json& question) -> Json {
        const std::string text =
            extract_text(bytes_of(question.at("bytes")), question.at("encoding"), SystemEncodings());
        return {{"text", text}, {"hasStrayBytes", as_valid_utf8(text) != text}};
    };
}

}  // namespace simrun::apps
