# SPDX-License-Identifier: GPL-2.0-or-later
# Completes aprof's command lines in bash. aprof itself says what may come next.
# shellcheck shell=bash

_aprof() {
    local words=() starts=() i kind at word
    # bash cuts --name=value into three words.
    for ((i = 1; i <= COMP_CWORD; i++)); do
        if ((i > 1)) && [[ ${COMP_WORDS[i]} == = || ${COMP_WORDS[i - 1]} == = ]]; then
            words[-1]+=${COMP_WORDS[i]}
        else
            words+=("${COMP_WORDS[i]}")
            starts+=("$i")
        fi
    done
    COMPREPLY=()
    {
        read -r kind at
        while IFS=$'\t' read -r word _; do COMPREPLY+=("$word"); done
    } < <("${1/#\~/$HOME}" completion -- "${words[@]}" 2>/dev/null)

    if [[ $kind == command ]] && declare -F _command_offset >/dev/null; then
        _command_offset "${starts[at]}"
    elif [[ $kind == command ]] && ((starts[at] == COMP_CWORD)); then
        compopt -o filenames
        mapfile -t COMPREPLY < <(compgen -c -- "$2")
    elif [[ $kind == command || $kind == files ]]; then
        compopt -o default
    elif [[ $kind == folders ]]; then
        compopt -o dirnames
    elif [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace
    fi
}

complete -F _aprof aprof
