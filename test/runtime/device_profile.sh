# shellcheck shell=bash
# cocl-info prints every entry of the profile, and each can be overridden by the name that it shows.
settings() { env "$@" "$COCL_INFO" --profile | awk '/^ +COCL_[A-Z0-9_]+=/ { print $1 }'; }

settings >usual
entries=$(grep -c '^ENTRY(' "$SOURCES/../../../lib/runtime/device/profile_entries.h")
prints "$entries" grep -c . usual
# The table's rules for this driver have been applied.
grep -qx COCL_LINKS_AT_LAUNCH=1 usual || fail "the driver's rules are missing"

# A capability that the device lacks can't be given to it, so COCL_NO_ entries only go from 0 to 1.
changes=()
while IFS='=' read -r name value; do
    case $name=$value in
    COCL_NO_*=1) ;;
    COCL_MAX_LOOP=*) changes+=("$name=65535") ;;
    COCL_MAX_*) changes+=("$name=$((value / 2))") ;;
    *=1) changes+=("$name=0") ;;
    *) changes+=("$name=1") ;;
    esac
done <usual
settings "${changes[@]}" >changed
for change in "${changes[@]}"; do
    grep -qx "$change" changed || fail "$change had no effect"
done
