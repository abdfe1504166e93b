#compdef aprof
# SPDX-License-Identifier: GPL-2.0-or-later
# Completes aprof's command lines in zsh. aprof itself says what may come next.

_aprof() {
    local -a lines open closed
    local line
    lines=("${(@f)$(${~${(Q)words[1]}} completion -- "${(@)words[2,CURRENT]//[\"\']/}" 2>/dev/null)}")
    if [[ $lines[1] == command* ]]; then
        local before=$((${lines[1]#command } + 1))
        shift $before words
        ((CURRENT -= before))
        _normal
        return
    fi
    for line in "${(@)lines[2,-1]}"; do
        line=${${line%$'\t'}/$'\t'/:}
        if [[ ${line%%:*} == *= ]]; then open+=("$line"); else closed+=("$line"); fi
    done
    compset -P 1 '--[^=]#='
    case $lines[1] in
    files) _files ;;
    list) compset -P '*,'; _files ;;
    folders) _files -/ ;;
    *) _describe aprof closed -- open -S '' ;;
    esac
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _aprof "$@"; else compdef _aprof aprof; fi
