# The images that Setpoint knows. docs/containers.md explains each field. Of two that fit, the first is used.
- names: [busybox, busyboxplus]
  command: [sh]
  lacks: [bash, curl, apk, apt, apt-get, perl, python, python3]
  server: {program: httpd, port: 80, root: ., onTerm: ignore, logsRequests: false}
- names: [alpine]
  command: [/bin/sh]
  lacks: [bash, curl, apt, apt-get, perl, python, python3]
- names: [ubuntu, debian, bash]
  command: [bash]
- names: [curl, netshoot, dnsutils, jessie-dnsutils]
  command: [sh]
- names: [perl]
  command: [perl]
- names: [pause]
  command: [pause]
  server: {program: pause, port: 0}
- names: [nginx]
  releases: 1.6.3 1.7.12 1.8.1 1.9.15 1.10.3 1.11.13 1.12.2 1.13.12 1.14.2 1.15.12 1.16.1 1.17.10 1.18.0 1.19.10
    1.20.2 1.21.6 1.22.1 1.23.4 1.24.0 1.25.5 1.26.3 1.27.5 1.28.1 1.29.4
  command: [nginx, -g, daemon off;]
  files:
    /usr/share/nginx/html/index.html: |
      <!DOCTYPE html>
      <html>
      <head>
      <title>Welcome to nginx!</title>
      </head>
      <body>
      <h1>Welcome to nginx!</h1>
      </body>
      </html>
  server: {program: nginx, port: 80, root: /usr/share/nginx/html, ignores: /etc/nginx, says: start worker processes}
- names: [httpd]
  command: [httpd-foreground]
  files:
    /usr/local/apache2/htdocs/index.html: |
      <html><body><h1>It works!</h1></body></html>
  server: {program: httpd-foreground, port: 80, root: /usr/local/apache2/htdocs, says: resuming normal operations}
- names: [redis]
  command: [redis-server]
  files:
    /usr/local/bin/redis-cli: |
      case "$*" in
        ping|PING) nc -z localhost 6379 && echo PONG ;;
        *) unsimulated "redis-cli, but for ping" ;;
      esac
  server: {program: redis-server, port: 6379, speaksHttp: false, says: Ready to accept connections tcp}
- names: [kubia-unhealthy]
  entrypoint: [node, app.js]
  server: {program: node, port: 8080, answer: "You've hit {pod}", failsAfterRequests: 5, onTerm: ignore}
- names: [kubia]
  tags: [v3]
  entrypoint: [node, app.js]
  server: {program: node, port: 8080, answer: "This is {tag} running in pod {pod}", failsAfterRequests: 4, onTerm: ignore}
- names: [kubia]
  tags: [v1, v2, v4]
  entrypoint: [node, app.js]
  server: {program: node, port: 8080, answer: "This is {tag} running in pod {pod}", onTerm: ignore}
- names: [kubia]
  entrypoint: [node, app.js]
  server: {program: node, port: 8080, answer: "You've hit {pod}", says: Kubia server starting..., onTerm: ignore}
- names: [hpa-example, php-apache]
  command: [apache2-foreground]
  server: {program: apache2-foreground, port: 80, answer: OK!, takes: 100ms}
- names: [liveness]
  entrypoint: [server]
  server: {program: server, port: 8080, answer: ok, failsAfter: 10s}
- names: [shop]
  tags: [slow]
  entrypoint: [shop]
  server: {program: shop, startsIn: 20s, says: "loading the catalogue, which takes 20s"}
- names: [shop]
  tags: [broken]
  entrypoint: [shop]
  server: {program: shop, failsAfterRequests: 5, says: the shop is open}
- names: [shop]
  entrypoint: [shop]
  server: {program: shop, says: the shop is open}
