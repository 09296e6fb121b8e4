// No validator: its badge would send the description's URL to another host.
window.SwaggerUIBundle({ url: "/openapi.yaml", dom_id: "#api", validatorUrl: null });
