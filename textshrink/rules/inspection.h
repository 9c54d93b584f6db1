#pragma once

#include "textshrink/model.h"
#include "textshrink/rules/claims.h"

namespace refute::textshrink {

// Puts every claim to one document. False if it does not follow the model's format.
bool inspect(const Model& model, const Document& document, Claims& claims);

}  // namespace refute::textshrink
