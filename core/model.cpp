#include "core/model.h"

#include "core/errors.h"

namespace refute {

std::optional<Parts> legal_parts(const Model& model, std::string_view bytes) {
  try {
    return model.repair(model.to_parts(model.read(bytes).input));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace refute
