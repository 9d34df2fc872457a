#include "compiler/relocate.hpp"

namespace simrun::compiler {
namespace {

class Relocation {
public:
    explicit Relocation(FileId file) : file_(file) {}

    template <class... Parts>
    void all(Parts&... parts) {
        (one(parts), ...);
    }

    [[nodiscard]] std::int64_t terms() const { return terms_; }

private:
    void add_text(const std::string& text) {
        constexpr std::size_t bytes_in_a_term = 200;
        terms_ += static_cast<std::int64_t>(text.size() / bytes_in_a_term);
    }

    template <class T>
    void one(std::vector<T>& list) {
        for (T& each : list) {
            one(each);
        }
    }
    template <class T>
    void one(std::optional<T>& part) {
        if (part) {
            one(*part);
        }
    }
    template <class... Ts>
    void one(std::variant<Ts...>& part) {
        std::visit([this](auto& each) { this->one(each); }, part);
    }

    void one(Span& span) { span.file = file_; }
    void one(ast::Word& word) {
        add_text(word.text);
        all(word.span);
    }
    void one(ast::Number& /*number*/) {}
    void one(ast::String& string) { add_text(string.text); }
    void one(ast::Sna& sna) { all(sna.sna_class, sna.specifier, sna.indices); }
    void one(ast::Call& call) { all(call.name, call.arguments); }
    void one(ast::Cell& cell) { all(cell.matrix, cell.indices); }
    void one(ast::Unary& unary) { all(unary.operand); }
    void one(ast::Chain& chain) { all(chain.terms); }
    void one(ast::Bracketed& bracketed) { all(bracketed.inner); }
    void one(ast::Expression& expression) {
        ++terms_;
        all(expression.node, expression.span);
    }
    void one(ast::Operand& operand) { all(operand.value, operand.list, operand.span); }
    void one(ast::Point& point) { all(point.x, point.y); }
    void one(ast::Statement& s) {
        all(s.label, s.verb, s.operator_word, s.operands, s.points, s.trailing_words, s.span);
    }
    void one(ast::Procedure& procedure) { all(procedure.name, procedure.parameters, procedure.body); }
    void one(ast::plus::Statement& statement) {
        ++terms_;
        all(statement.labels, statement.node, statement.span);
    }
    void one(ast::plus::Assignment& assignment) { all(assignment.target, assignment.indices, assignment.value); }
    void one(ast::plus::CallStatement& statement) { all(statement.call); }
    void one(ast::plus::Compound& compound) { all(compound.statements); }
    void one(ast::plus::If& choice) { all(choice.condition, choice.branches); }
    void one(ast::plus::While& loop) { all(loop.condition, loop.body); }
    void one(ast::plus::Goto& jump) { all(jump.label); }
    void one(ast::plus::Return& give) { all(give.value); }
    void one(ast::plus::Temporary& temporary) { all(temporary.names); }
    void one(ast::plus::TemporaryMatrix& matrix) { all(matrix.name, matrix.sizes); }

    FileId file_;
    std::int64_t terms_ = 0;
};

}  // namespace

void relocate(ast::Item& item, FileId file) {
    Relocation(file).all(item);
}

std::int64_t count_terms(ast::Item item) {
    Relocation trial(0);
    trial.all(item);
    return trial.terms();
}

}  // namespace simrun::compiler
