# SPDX-License-Identifier: GPL-2.0-or-later
# Completes aprof's command lines in bash. aprof itself says what may come next.
# shellcheck shell=bash

# Offers the files that begin as $1. bash replaces only $2, which starts after the last = or colon.
_aprof_files() {
    local file
    compopt -o filenames
    while IFS= read -r file; do
        if [[ $2 == *"$1" ]]; then COMPREPLY+=("${2%"$1"}$file"); else COMPREPLY+=("${file#"${1%"$2"}"}"); fi
    done < <(compgen -f -- "$1")
}

_aprof() {
    local words=() starts=() rest=${COMP_LINE#*"${COMP_WORDS[0]}"} i kind at word
    # bash also cuts words at = and at colons.
    for ((i = 1; i <= COMP_CWORD; i++)); do
        word=${COMP_WORDS[i]//[\"\']/}
        if [[ $rest == [[:space:]]* ]]; then words+=("$word") starts+=("$i"); else words[-1]+=$word; fi
        rest=${rest#*"${COMP_WORDS[i]}"}
    done
    local name=${words[-1]#--*=}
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
    elif [[ $kind == list && $name == *,* ]]; then
        _aprof_files "${name##*,}" "$2"
    elif [[ $kind != words && $kind != folders && $name == *[=:]* && $name != "$2" ]]; then
        _aprof_files "$name" "$2"
    elif [[ $kind == command || $kind == files || $kind == list ]]; then
        compopt -o default
    elif [[ $kind == folders ]]; then
        compopt -o dirnames
    elif [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace
    fi
}

complete -F _aprof aprof
