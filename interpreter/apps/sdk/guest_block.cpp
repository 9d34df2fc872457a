#include "apps/sdk/guest_block.hpp"

#include <cmath>
#include <new>
#include <stdexcept>
#include <utility>

#include "compiler/operands.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

constexpr std::string_view operand_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// At most one of the three is given.
struct GuestOperand {
    Operand value;
    Specifier parameter;
    Ref<Savevalue> savevalue;
};

class GuestVisit final : public Visit {
public:
    GuestVisit(Run& run, Transaction& active, const std::vector<GuestOperand>& operands) : run_(run), active_(active) {
        evaluated_.reserve(operands.size());
        for (const GuestOperand& operand : operands) {
            evaluated_.push_back({operand.value.is_given(), operand.value.value(run),
                                  operand.parameter.is_given() ? operand.parameter(run) : 0,
                                  operand.savevalue.is_given() ? &operand.savevalue(run) : nullptr});
        }
    }

    [[nodiscard]] double now() const override { return run_.now(); }
    [[nodiscard]] std::int64_t transaction() const override { return active_.number; }

    [[nodiscard]] bool given(char letter) const override {
        const Evaluated& operand = at(letter);
        return operand.has_value || operand.parameter != 0 || operand.savevalue != nullptr;
    }
    [[nodiscard]] double number(char letter) const override { return read(letter).number(); }
    [[nodiscard]] std::string text(char letter) const override { return read(letter).text(); }

    void set(char letter, double number) override {
        write(letter, std::trunc(finite(number)) == number ? Value::integer(number) : Value::real(number));
    }
    void set(char letter, const std::string& text) override { write(letter, Value::string(text)); }

private:
    struct Evaluated {
        bool has_value;
        Value value;
        EntityNumber parameter;
        Savevalue* savevalue;
    };

    [[nodiscard]] const Evaluated& at(char letter) const {
        const std::size_t index = operand_letters.find(letter);
        if (index >= evaluated_.size()) {
            fail("this block's code asks for operand {}, which it did not declare", letter);
        }
        return evaluated_[index];
    }

    [[nodiscard]] Value read(char letter) const {
        const Evaluated& operand = at(letter);
        if (operand.parameter != 0) {
            return parameter_of(run_, active_, operand.parameter);
        }
        return operand.savevalue != nullptr ? operand.savevalue->value : operand.value;
    }

    void write(char letter, Value value) {
        const Evaluated& operand = at(letter);
        if (operand.parameter != 0) {
            active_.parameters()[operand.parameter] = std::move(value);
        } else if (operand.savevalue != nullptr) {
            operand.savevalue->value = std::move(value);
            run_.chains.changed(*operand.savevalue);
        } else {
            fail("this block's code writes to operand {}, which names no parameter or savevalue", letter);
        }
    }

    Run& run_;
    Transaction& active_;
    std::vector<Evaluated> evaluated_;
};

class GuestBlock final : public Block {
public:
    GuestBlock(std::shared_ptr<const GuestBlockType> type, Operands& written) : type_(std::move(type)) {
        for (const BlockOperand& declared : type_->operands) {
            const char letter = operand_letters[operands_.size()];
            GuestOperand& operand = operands_.emplace_back();
            if (declared.kind == BlockOperand::Kind::parameter) {
                operand.parameter = written.parameter(letter);
            } else if (declared.kind == BlockOperand::Kind::savevalue) {
                operand.savevalue = written.entity<Savevalue>(letter);
            } else {
                operand.value = written.quantity(letter);
            }
        }
    }

    Step attempt(Run& run, Transaction& active) const override {
        // The action cannot be undone, so a transaction that may spend no time is refused before it.
        if (type_->takes_time && active.preempted) {
            return refuse_while_preempted(run, active);
        }
        admit(run, active);
        const Time delay = act(run, active);
        if (!std::isfinite(delay) || delay < 0) {
            fail("this block's code returned {:g}, which is not a time of 0 or more", delay);
        }
        if (delay == 0) {
            return go_on(run, active);
        }
        run.chains.schedule(active, delay);
        return Step::parked;
    }

private:
    Time act(Run& run, Transaction& active) const {
        GuestVisit visit(run, active, operands_);
        try {
            return type_->action(visit);
        } catch (const RunError&) {
            throw;
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            throw RunError(error.what());
        }
    }

    std::shared_ptr<const GuestBlockType> type_;
    std::vector<GuestOperand> operands_;
};

void check_guest_block(const Language& language, const std::string& verb, const GuestBlockType& type) {
    const auto require = [&verb](bool condition, std::string_view otherwise) {
        if (!condition) {
            throw std::invalid_argument(fmt::format("cannot add the block \"{}\": {}", verb, otherwise));
        }
    };
    const bool is_word = verb.find_first_of(operand_letters) == 0 &&
                         verb.find_first_not_of(std::string(operand_letters) + "0123456789_") == std::string::npos;
    require(is_word, "a verb is a Latin letter, followed by letters, digits and _");
    require(language.verb(verb) == nullptr && verb != "PROCEDURE" && verb != "EXPERIMENT", "that verb is taken");
    require(type.operands.size() <= operand_letters.size(), "operands are lettered A to Z, so it can have 26 at most");
    require(type.action != nullptr, "its action is empty");
}

}  // namespace

void add_guest_block(Language& language, std::string_view verb, GuestBlockType type) {
    Signature signature{to_upper(verb)};
    check_guest_block(language, signature.verb, type);
    for (const BlockOperand& operand : type.operands) {
        signature.operands.push_back(operand.optional ? "[" + operand.name + "]" : operand.name);
    }
    language.add_block(std::move(signature),
                       [shared = std::make_shared<const GuestBlockType>(std::move(type))](Operands& operands) {
                           return std::make_unique<GuestBlock>(shared, operands);
                       });
}

}  // namespace simrun::apps
