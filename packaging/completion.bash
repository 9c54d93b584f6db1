# shellcheck shell=bash
# refute works out the candidates itself. Where it has none, bash completes file names.

_refute() {
  mapfile -t COMPREPLY < <("$1" _complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}

complete -o default -F _refute refute
