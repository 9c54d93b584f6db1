#compdef refute
# refute works out the candidates itself. Where it has none, zsh completes file names.

local -a candidates
candidates=(${(f)"$("${words[1]}" _complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a candidates || _files
