# How each shell says what an activation script needs. activation.py fills in the words in capitals.
#
#   system            The packages that get this script
#   read              A variable's value, inside double quotes
#   assign, prepend   Set and export a variable. `prepend` keeps its old value, if any, after a SEPARATOR
#   save, restore     Keep a variable's old value in SAVED, and put it back. On Linux, SAVED starts with "=" if the variable was
#                     set, so that an empty value differs from none. A script that runs twice keeps the first old value
#   block             Runs BODY on a CONDITION. A template of one line is repeated for each line of the body
#   exists, absent, unset   The conditions
#   locate            For `extract`, whose folder may be moved: sets NAME to the folder that is BACK from the script, FILE
#   fail              Prints a MESSAGE, and leaves an error status

sh:
  system: linux
  read: $NAME
  assign: export NAME="VALUE"
  prepend: export NAME="VALUE${NAME:+SEPARATOR$NAME}"
  save: |-
    : "${SAVED:=${NAME+=}${NAME--}}"
    export SAVED
  restore: |-
    case "${SAVED-}" in
        "="*) export NAME="${SAVED#=}" ;;
        -) unset NAME ;;
    esac
    unset SAVED
  block: |-
    if CONDITION; then
    BODY
    fi
  exists: '[ -e "PREFIX/FILE" ]'
  # conda-build has the compilers in a second environment.
  absent: '[ ! -e "PREFIX/FILE" ] && [ ! -e "${BUILD_PREFIX-/none}/FILE" ]'
  unset: '[ -z "${NAME+set}" ]'
  # dash does not tell a sourced script its own name, but it holds the file open.
  locate: |-
    NAME=${BASH_SOURCE:-${ZSH_VERSION:+$0}}
    if [ -z "$NAME" ]; then
        read -r NAME < /proc/self/stat
        NAME=$(for fd in /proc/"${NAME%% *}"/fd/*; do readlink "$fd"; done | grep -F /FILE | tail -n 1)
    fi
    NAME=$(readlink -f -- "${NAME:-/}")
    NAME=${NAME%/FILE}
  fail: echo "MESSAGE" >&2; false

fish:
  system: linux
  read: $NAME
  assign: set -gx NAME "VALUE"
  prepend: set -gx NAME (string join -n -- "SEPARATOR" "VALUE" "$NAME" | string collect)
  save: |-
    if not set -q SAVED
        set -gx SAVED -
        set -q NAME; and set -gx SAVED "=$NAME"
    end
  restore: |-
    switch "$SAVED"
        case '=*'
            set -gx NAME (string sub -s 2 -- "$SAVED" | string collect)
        case -
            set -eg NAME
    end
    set -eg SAVED; or true
  block: |-
    if CONDITION
    BODY
    end
  exists: test -e "PREFIX/FILE"
  absent: not test -e "PREFIX/FILE"
  unset: not set -q NAME
  locate: set -g NAME (realpath -- (dirname -- (realpath -- (status filename)))/BACK)
  fail: echo "MESSAGE" >&2; false

# csh stops at a variable that is not set, even in an `if` of one line whose condition is false.
csh:
  system: linux
  read: ${NAME}
  assign: setenv NAME "VALUE"
  prepend: |-
    if ( ! $?NAME ) setenv NAME ""
    if ( x${NAME:q} != x ) setenv NAME "SEPARATOR"${NAME:q}
    setenv NAME "VALUE"${NAME:q}
  save: |-
    if ( ! $?SAVED ) then
        setenv SAVED -
        if ( $?NAME ) then
            setenv SAVED =${NAME:q}
        endif
    endif
  restore: |-
    if ( $?SAVED ) then
        if ( x${SAVED:q} == x- ) then
            unsetenv NAME
        else
            setenv NAME ${SAVED:s/=//:q}
        endif
        unsetenv SAVED
    endif
  block: |-
    if ( CONDITION ) then
    BODY
    endif
  exists: -e "PREFIX/FILE"
  absent: '! -e "PREFIX/FILE"'
  unset: '! $?NAME'
  locate: setenv NAME "`readlink /proc/$$/fd/* | sed -n 's,/FILE.*,,p' | tail -n 1`"
  fail: sh -c 'echo "MESSAGE" >&2; false'

# A block in brackets would end at one in a folder's name, as in "Program Files (x86)".
bat:
  system: win
  read: '%NAME%'
  assign: '@set "NAME=VALUE"'
  prepend: |-
    @if defined NAME set "NAME=SEPARATOR%NAME%"
    @set "NAME=VALUE%NAME%"
  save: '@if not defined SAVED set "SAVED=-%NAME%"'
  restore: |-
    @if defined SAVED set "NAME=%SAVED:~1%"
    @set "SAVED="
  block: '@if CONDITION BODY'
  exists: exist "PREFIX\FILE"
  absent: not exist "PREFIX\FILE"
  unset: not defined NAME
  locate: '@for %%f in ("%~dp0\BACK") do @set "NAME=%%~ff"'
  fail: '@(echo MESSAGE>&2 & exit /b 1)'

ps1:
  system: win
  read: ${Env:NAME}
  assign: $Env:NAME = "VALUE"
  prepend: $Env:NAME = "VALUE$(if ($Env:NAME) { "SEPARATOR$Env:NAME" })"
  save: if (-not $Env:SAVED) { $Env:SAVED = "-$Env:NAME" }
  restore: |-
    if ($Env:SAVED -eq "-") { Remove-Item Env:NAME -ErrorAction Ignore }
    elseif ($Env:SAVED) { $Env:NAME = $Env:SAVED.Substring(1) }
    Remove-Item Env:SAVED -ErrorAction Ignore
  block: |-
    if (CONDITION) {
    BODY
    }
  exists: Test-Path -LiteralPath "PREFIX\FILE"
  absent: -not (Test-Path -LiteralPath "PREFIX\FILE")
  unset: -not $Env:NAME
  locate: $Env:NAME = (Resolve-Path -LiteralPath "$PSScriptRoot\BACK").Path
  fail: Write-Error "MESSAGE"
