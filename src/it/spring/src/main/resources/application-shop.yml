management.endpoints.web.exposure.include: metrics
shop.searches: 2
ratelimit:
  forms.schema: off
  form.raffle: custom 1/1d
  rule:
    plain.path: /open/plain
    search:
      path: [/open/hidden, /open/other, /open/third]
      methods:
        - GET
        - POST
      limit: ${shop.searches}/1h
      cost: 1
      dryRun: no
      headers: off
    login:
      path: /login
      methods: POST
      limit: 3/15m
      count: failures
    basic:
      path: /basic/*
      limit: 3/15m
      count: failures
    account:
      path: /account/orders
      limit: 2/1h
      key: principal
    tenant:
      path: /bearer/data
      limit: 2/1h
      key: claim:tenant
    plan:
      path: /open/plan
      limit: 2/1h
      key: resolver:plans
    code.limit: 1/1h
---
spring.config.activate.on-profile: live
ratelimit.rule.search.path: [/open/search, /open/find]
