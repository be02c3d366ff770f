# What busybox's sh makes of the syntax that tutorials use.
# shellcheck disable=SC2016
pod box busybox:1.36 'sleep 3600' | show kubectl create -f -
ready box
while IFS= read -r script; do
  show kubectl exec box -- sh -c "$script" </dev/null
done <<'SCRIPTS'
true && echo a || echo b; false && echo c || echo d; ! true; echo $?
i=0; while [ $i -lt 5 ]; do i=$((i+1)); [ $i = 2 ] && continue; [ $i = 4 ] && break; echo $i; done
until test -f /tmp/x; do echo once; touch /tmp/x; done; for w in "a b" c; do echo "[$w]"; done
if false; then echo 1; elif true; then echo 2; else echo 3; fi; if false; then :; fi; echo $?
A="x  y"; echo $A; echo "$A" '$A' \$A; echo ${B:-none} ${A:+set} ${#A} "${U}" end
H=web-0.web; echo ${H##*-} ${H#*.} ${H%%-*} ${H%.*}
echo $((2+3*4)) $(( (1+2) % 2 )) $((7/2)) $((-3 < 2)) $((1 == 2 || !0))
echo "$(echo "a $(echo b)")" `echo c`; X=$(exit 3); echo $?
(cd /tmp; A=1; pwd); pwd; echo "[$A]"; A=2 sh -c 'echo $A'; B=3; sh -c 'echo "[$B]"'; export B; sh -c 'echo $B'
f() { echo "$# $1"; return 4; }; f a b; echo $?; sh -c 'echo $0 $1; shift; echo "$@"' zero one two
case abc in x|y) echo no;; a*) echo yes;; *) echo other;; esac
echo one > /tmp/f; echo two >> /tmp/f; cat < /tmp/f; nope 2>/dev/null; echo $?; cat /nope 2>&1 | wc -l
printf 'a b c\nd\n' | while read first rest; do echo "$rest:$first"; done
set -e; false || echo tested; false; echo unreached
trap 'echo leaving' EXIT; echo body; exit 5
(sleep 1; echo late) & echo early; wait; echo after
mkdir -p /tmp/d/e; touch /tmp/d/1.txt /tmp/d/2.txt; echo /tmp/d/*.txt /tmp/d/*.no; cp -r /tmp/d /tmp/g; mv /tmp/g/1.txt /tmp/g/e; ls /tmp/g /tmp/g/e; rm -r /tmp/g; ls /tmp/g
seq 3 | sort -r; seq 8 11 | sort -n | tail -n 2; seq 5 | head -2; seq 4 | tail -n +3; printf 'a\na\nb\n' | uniq -c
echo a b | wc; echo abc | wc -c; echo a:b:c | cut -d: -f1,3; echo -n hello | base64; echo aGk= | base64 -d; echo
printf 'a1\nb\nA2\n' | grep -in '^a'; echo aXbX | sed 's/X/<&>/g'; echo v12 v3 | grep -o '[0-9][0-9]*'; echo a | grep -q b; echo $?
echo -e 'a\tb'; echo 'a\nb'; printf '%s=%d\n' a 1 b 2
ls /nope; rm /nope; mkdir /a/b; cp /nope /x; touch /a/b; echo > /a/b; rm /tmp; cat /tmp; cd /nope; sleep x; mkdir /tmp
grep a /nope; head /nope; wc /nope; test 1 -eq a; echo $((1/0)); echo unreached
if true; echo
SCRIPTS
