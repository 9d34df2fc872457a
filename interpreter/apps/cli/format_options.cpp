#include "apps/cli/format_options.hpp"

#include <CLI/CLI.hpp>
#include <map>
#include <string>

namespace simrun::apps {

void add_format_option(CLI::App& app, Format& format) {
    const std::map<std::string, Format> formats{
        {"text", Format::text}, {"json", Format::json}, {"csv", Format::csv}, {"html", Format::html}};
    app.add_option_function<std::string>(
           "--format", [&format, formats](const std::string& name) { format = formats.at(name); },
           "How to write the results [text]")
        ->type_name("NAME")
        ->transform(CLI::IsMember(formats, CLI::ignore_case));
}

}  // namespace simrun::apps
