lesson: 1
id: ship-v2
title: Ship v2
files:
  idle.rhai: "fn reconcile(req) {}"
  idle.go: package controller
steps:
  - panels: [cluster, terminal]
    setup: |
      kubectl apply -f shop.yaml
      sim settle
    say: Ship v2, and send it requests.
    predict:
      question: How many pods of v1 will be left?
      choices: [0, 3]
      answer: 0
      pods: app=shop
      image: shop:v1
    goals:
      - text: The Service has three pods of v2
        all:
          - {ready: "", image: "shop:v2", behind: shop, is: 3}
          - any:
              - {get: deployment shop -o yaml, contains: "shop:v2"}
              - {count: deployments, is: 0}
      - {text: It gets requests, load: shop, atLeast: 1}
      - {text: No controller is off, paused: controllers, is: 0}
    solution: |
      kubectl set image deployment/shop shop=shop:v2
      sim run 10s
      sim load shop 5
