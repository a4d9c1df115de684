#compdef testconv
# Completion for testconv. Options and formats come from the command, so plugins are covered too.
local command=$words[1] format
local -a choices
local -i dashes=${words[(i)--]}
if (( dashes < CURRENT )); then
    shift $dashes words
    (( CURRENT -= dashes ))
    _normal
    return
fi
case $words[CURRENT-1] in
-f | --from) choices=($($command --help | sed -n 's/^Reads://p')) ;;
-t | --to) choices=($($command --help | sed -n 's/^Writes://p')) ;;
-h | --help) choices=($($command --list | cut -d' ' -f1)) ;;
-O | --option)
    for format in $($command --list | cut -d' ' -f1); do
        choices+=($($command --help $format | sed -n 's/^  -O \([^=]*=\).*/\1/p'))
    done
    compadd -S '' -a choices
    return
    ;;
*) [[ $PREFIX == -* ]] && choices=($($command --help | grep -oE -- '--[a-z-]+')) ;;
esac
if (( $#choices )); then compadd -a choices; else _files; fi
