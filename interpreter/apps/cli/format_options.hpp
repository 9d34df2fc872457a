// --format: how results are written.
#pragma once

#include "namespaces.hpp"

namespace CLI {
class App;
}

namespace simrun::apps {

enum class Format { text, json, csv, html };

void add_format_option(CLI::App& app, Format& format);

}  // namespace simrun::apps
