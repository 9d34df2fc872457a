#include "compiler/reader.hpp"

#include <algorithm>
#include <utility>

#include "compiler/errors/messages.hpp"
#include "compiler/language.hpp"
#include "source/file_text.hpp"

namespace simrun::compiler {
namespace {

const ast::String* file_name_in(const ast::Statement& statement) {
    const bool one_operand = statement.operands.size() == 1 && statement.operands.front().value;
    return one_operand ? std::get_if<ast::String>(&statement.operands.front().value->node) : nullptr;
}

}  // namespace

SyntaxRules rules_of(const Environment& environment) {
    SyntaxRules rules{.verbs = {}, .star_multiplies = environment.star_multiplies};
    for (const auto& [word, verb] : environment.language->verbs()) {
        const Signature& signature = verb.signature;
        rules.verbs[word] = {.operator_words = signature.operator_words,
                             .operator_required = !signature.operator_words.empty() && !signature.operator_optional,
                             .bare_expression = signature.bare_expression,
                             .points_follow = signature.points_follow,
                             .extension = signature.extension,
                             .takes_lists = signature.takes_lists,
                             .takes_defaults = word == "COMPONENT"};
    }
    return rules;
}

Reader::Reader(const Environment& environment, SourceMap& sources, Diagnostics& diagnostics,
               std::shared_ptr<IncludedFiles> included)
    : environment_(environment),
      sources_(sources),
      diagnostics_(diagnostics),
      rules_(rules_of(environment)),
      included_(std::move(included)) {}

std::vector<ast::Item> Reader::read(std::string name, std::string text) {
    std::vector<ast::Item> items;
    splice(sources_.add(std::move(name), std::move(text)), environment_.folder, items);
    return items;
}

std::optional<ast::Expression> Reader::read_expression(std::string name, std::string text) {
    const FileId file = sources_.add(std::move(name), std::move(text));
    return parse_expression(sources_.text(file), file, rules_, diagnostics_);
}

void Reader::splice(FileId file, const std::filesystem::path& folder, std::vector<ast::Item>& items) {
    std::vector<ast::Item> parsed = parse(sources_.text(file), file, rules_, diagnostics_);
    const auto is_include = [](const ast::Item& item) {
        const auto* statement = std::get_if<ast::Statement>(&item);
        return statement != nullptr && statement->verb.text == "INCLUDE";
    };
    // A copy of a large model takes a twentieth of its translation.
    if (items.empty() && std::ranges::none_of(parsed, is_include)) {
        items = std::move(parsed);
        return;
    }
    bool in_component = false;
    for (ast::Item& item : parsed) {
        const auto* statement = std::get_if<ast::Statement>(&item);
        const std::string verb = statement != nullptr ? statement->verb.text : "";
        in_component = verb == "COMPONENT" || (in_component && verb != "ENDCOMPONENT");
        // An INCLUDE inside a component is kept, and gets its error when components are expanded.
        if (verb != "INCLUDE" || in_component) {
            items.push_back(std::move(item));
        } else if (!statement->damaged && !exhausted_ && !has_too_many_errors()) {
            include(*statement, folder, items);
        }
    }
}

// Counts the errors of all files, since each file could add many more.
bool Reader::has_too_many_errors() {
    for (; counted_ < diagnostics_.size(); ++counted_) {
        errors_ += diagnostics_[counted_].severity >= Severity::error ? 1 : 0;
    }
    return errors_ > max_messages;
}

void Reader::include(const ast::Statement& statement, const std::filesystem::path& folder,
                     std::vector<ast::Item>& items) {
    const ast::String* name = file_name_in(statement);
    if (name == nullptr) {
        diagnostics_.push_back(make_error(Code::include_error, statement.span,
                                          "INCLUDE needs the name of a file, in quotes",
                                          "write it as in INCLUDE \"data.txt\""));
        return;
    }
    try {
        const std::filesystem::path path = environment_.files->locate(folder, name->text);
        const std::string_view* installed = environment_.language->library_file(name->text);
        if (installed != nullptr && !bytes_at(path)) {
            // It holds only definitions, so several files may each ask for it.
            if (installed_files_.insert(installed).second) {
                splice(sources_.add("(library)/" + name->text, std::string(*installed), statement.span), folder, items);
            }
            return;
        }
        const FileId file = sources_.add(path.string(), load(path, name->text), statement.span);
        open_files_.push_back(path);
        splice(file, path.parent_path(), items);
        open_files_.pop_back();
    } catch (const FileLimitError& error) {
        diagnostics_.push_back(make_error(Code::fixed_limit, statement.span, error.what()));
        exhausted_ = true;
    } catch (const FileError& error) {
        diagnostics_.push_back(make_error(Code::include_error, statement.span, error.what()));
    }
}

const std::optional<std::string>& Reader::bytes_at(const std::filesystem::path& path) {
    const auto known = included_->find(path);
    return (known != included_->end() ? known : included_->emplace(path, environment_.files->read(path)).first)->second;
}

std::string Reader::load(const std::filesystem::path& path, const std::string& name) {
    if (std::find(open_files_.begin(), open_files_.end(), path) != open_files_.end()) {
        throw FileError(fmt::format("{} includes itself", name));
    }
    if (open_files_.size() == max_include_depth) {
        throw FileLimitError(fmt::format(
            "INCLUDE is nested more than {} deep; this limit is fixed, so let the model include the files itself",
            max_include_depth));
    }
    const std::optional<std::string>& bytes = bytes_at(path);
    if (!bytes) {
        throw FileError(fmt::format("there is no file {}; it is looked for beside the file that includes it", name));
    }
    included_bytes_ += bytes->size();
    if (++includes_ > max_includes || included_bytes_ > max_included_bytes) {
        throw FileLimitError(
            fmt::format("a model cannot include more than {} files, or more than {} MiB; this limit is fixed, so read "
                        "large data with READ",
                        max_includes, max_included_bytes >> 20));
    }
    return extract_text(*bytes, environment_.encoding, environment_.files->encodings());
}

}  // namespace simrun::compiler
