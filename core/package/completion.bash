# shellcheck shell=bash
# Completion for testconv. Options and formats come from the command, so plugins are covered too.
_testconv() {
    local word=$2 previous=$3 choices='' index
    for ((index = 1; index < COMP_CWORD; index++)); do
        [[ ${COMP_WORDS[index]} == -- ]] && return
    done
    case $previous in
    -f | --from) choices=$("$1" --help | sed -n 's/^Reads://p') ;;
    -t | --to) choices=$("$1" --help | sed -n 's/^Writes://p') ;;
    -h | --help) choices=$("$1" --list | cut -d' ' -f1) ;;
    -O | --option)
        choices=$("$1" --list | while read -r format _; do "$1" --help "$format"; done |
            sed -n 's/^  -O \([^=]*=\).*/\1/p')
        compopt -o nospace 2>/dev/null
        ;;
    *) [[ $word == -* ]] && choices=$("$1" --help | grep -oE -- '--[a-z-]+') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word" | sort -u)
}
complete -o default -F _testconv testconv
