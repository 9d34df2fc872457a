// The families of requests. Each adds its own to the table, and keeps what it must remember between them.
// The page's side of each request is a member of the interface Requests, in TypeScript.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "apps/web/module/json.hpp"
#include "output/diagram/graphviz.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// A function throws BadRequest, FileError, StudyError or LayoutError to refuse.
using Requests = std::map<std::string, std::function<Json(const Json& question)>>;

void add_reading(Requests& requests, const Language& language);
void add_editing(Requests& requests, const Language& language);
void add_drawing(Requests& requests, const Language& language, LayoutEngine& graphviz);
void add_simulating(Requests& requests, const Language& language);
void add_gauging(Requests& requests, const Language& language);
void add_training(Requests& requests, const Language& language);
void add_studying(Requests& requests, const Language& language);

}  // namespace simrun::apps
