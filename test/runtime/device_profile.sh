# shellcheck shell=bash
# cocl-info prints every entry of the profile, and each can be overridden by the name that it shows.
settings() { env "$@" "$COCL_INFO" --profile | awk '/^ +COCL_/ { print $1 }'; }

settings >usual
entries=$("$CC" -E -P '-DENTRY(type,field,variable,how,meaning)=variable' \
    "$SOURCES/../../../lib/runtime/device/profile_entries.h" | grep -o 'COCL_[A-Z0-9_]*')
prints "$entries" cut -d= -f1 usual
# The table's rules for this driver have been applied.
grep -qx COCL_LINKS_AT_LAUNCH=1 usual || fail "the driver's rules are missing"
grep -qx COCL_SEPARATE_WIDTHS=0 usual || fail "an experiment is left to a driver that needs none"

# A capability that the device lacks can't be given to it, so COCL_NO_ entries only go from 0 to 1.
while IFS='=' read -r name value; do
    case $name=$value in
    COCL_NO_*=1) continue ;;
    COCL_MAX_LOOP=*) value=65535 ;;
    COCL_MAX_*) value=$((value / 2)) ;;
    *=1) value=0 ;;
    *) value=1 ;;
    esac
    settings "$name=$value" >changed
    grep -qx "$name=$value" changed || fail "$name=$value had no effect"
done <usual
