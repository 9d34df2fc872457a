#include "compile/relocate.hpp"

namespace simrun {
namespace {

class Relocation {
public:
    explicit Relocation(FileId file) : file_(file) {}

    template <class... Parts>
    void all(Parts&... parts) const {
        (one(parts), ...);
    }

private:
    template <class T>
    void one(std::vector<T>& list) const {
        for (T& each : list) {
            one(each);
        }
    }
    template <class T>
    void one(std::optional<T>& part) const {
        if (part) {
            one(*part);
        }
    }
    template <class... Ts>
    void one(std::variant<Ts...>& part) const {
        std::visit([this](auto& each) { this->one(each); }, part);
    }

    void one(Span& span) const { span.file = file_; }
    void one(ast::Word& word) const { all(word.span); }
    void one(ast::Number& /*number*/) const {}
    void one(ast::String& /*string*/) const {}
    void one(ast::Sna& sna) const { all(sna.sna_class, sna.specifier, sna.indices); }
    void one(ast::Call& call) const { all(call.name, call.arguments); }
    void one(ast::Cell& cell) const { all(cell.matrix, cell.indices); }
    void one(ast::Unary& unary) const { all(unary.operand); }
    void one(ast::Chain& chain) const { all(chain.terms); }
    void one(ast::Bracketed& bracketed) const { all(bracketed.inner); }
    void one(ast::Expression& expression) const { all(expression.node, expression.span); }
    void one(ast::Operand& operand) const { all(operand.value, operand.list, operand.span); }
    void one(ast::Point& point) const { all(point.x, point.y); }
    void one(ast::Statement& s) const {
        all(s.label, s.verb, s.operator_word, s.operands, s.points, s.trailing_words, s.span);
    }
    void one(ast::Procedure& procedure) const { all(procedure.name, procedure.parameters, procedure.body); }
    void one(ast::plus::Statement& statement) const { all(statement.labels, statement.node, statement.span); }
    void one(ast::plus::Assignment& assignment) const { all(assignment.target, assignment.indices, assignment.value); }
    void one(ast::plus::CallStatement& statement) const { all(statement.call); }
    void one(ast::plus::Compound& compound) const { all(compound.statements); }
    void one(ast::plus::If& choice) const { all(choice.condition, choice.branches); }
    void one(ast::plus::While& loop) const { all(loop.condition, loop.body); }
    void one(ast::plus::Goto& jump) const { all(jump.label); }
    void one(ast::plus::Return& give) const { all(give.value); }
    void one(ast::plus::Temporary& temporary) const { all(temporary.names); }
    void one(ast::plus::TemporaryMatrix& matrix) const { all(matrix.name, matrix.sizes); }

    FileId file_;
};

}  // namespace

void relocate(ast::Item& item, FileId file) {
    Relocation(file).all(item);
}

}  // namespace simrun
