# shellcheck shell=bash
# The command line that the accuracy scripts share. Source it after scratch.sh, once usage and the
# scenario_NAME functions are defined. It sets $repeats, $out and $scenarios, and opens the scratch.
# shellcheck disable=SC2034,SC2154 # Those come from, and go to, the script that sources this.

repeats=1
out=$samples/target/accuracy
install=true
scenarios=()
while [ $# -gt 0 ]; do
  case $1 in
    --repeats)
      [[ ${2-} =~ ^[1-9][0-9]{0,3}$ ]] || die "--repeats needs a number from 1 to 9999."
      repeats=$2
      shift
      ;;
    --out)
      [ -n "${2-}" ] || die "--out needs a folder."
      out=$2
      shift
      ;;
    --no-install) install=false ;;
    -h | --help)
      usage
      exit 0
      ;;
    *)
      declare -F "scenario_$1" >/dev/null || die "$1 is no scenario or option. --help lists them."
      scenarios+=("$1")
      ;;
  esac
  shift
done
if [ ${#scenarios[@]} -eq 0 ]; then
  usage >&2
  exit 1
fi

require_tools
require jq jq
mkdir -p -- "$out"
out=$(CDPATH='' cd -- "$out" && pwd)
if $install; then
  install_product
fi
open_scratch
