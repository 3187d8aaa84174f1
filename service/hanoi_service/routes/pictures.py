from hanoi_service.http.operations import Routes

routes = Routes("pictures", "SVG for an `<img>` in any page. No key is needed.")
