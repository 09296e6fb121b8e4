// Narrows japicmp's comparison to what the manual promises. The manual says that the records which the
// client returns may gain components, so their constructors are left out. A program does construct
// a feed's position, and outcomes in its own tests.
jApiClasses
    .findAll { it.superclass.oldSuperclassName.orElse('') == 'java.lang.Record' }
    .findAll { it.fullyQualifiedName != 'dev.stockade.client.Feed$Position' }
    .findAll { !it.fullyQualifiedName.startsWith('dev.stockade.client.Outcome') }
    .each { it.constructors.clear() }

return jApiClasses
