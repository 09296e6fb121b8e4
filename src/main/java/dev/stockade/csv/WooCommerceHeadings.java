package dev.stockade.csv;

import java.util.List;

/** WooCommerce translates the headings of its export, but not the values in the rows. */
final class WooCommerceHeadings {
  static final List<String> ID = List.of("ID", "Identyfikator");
  static final List<String> TYPE = List.of("Type", "Typ", "Tipo", "Rodzaj", "Тип");
  static final List<String> SKU = List.of("Artikelnummer", "UGS", "COD", "Артикул");
  static final List<String> NAME =
      List.of("Name", "Nom", "Nombre", "Nome", "Naam", "Nazwa", "Namn", "Имя");
  static final List<String> STOCK =
      List.of(
          "Lager",
          "Bestand",
          "Lagerbestand",
          "Inventario",
          "Magazzino",
          "Voorraad",
          "Estoque",
          "Stan magazynowy",
          "Запасы");
  static final List<String> PARENT =
      List.of(
          "Parent",
          "Übergeordnetes Produkt",
          "Superior",
          "Principal",
          "Genitore",
          "Hoofd",
          "Ascendente",
          "Element nadrzędny",
          "Nadrzędny",
          "Överordnad",
          "Родительский");
  static final List<String> SOLD_INDIVIDUALLY =
      List.of(
          "Sold individually?",
          "Nur einzeln verkaufen?",
          "Vendre individuellement\u00A0?",
          "¿Vendido individualmente?",
          "Venduto singolarmente?",
          "Wordt individueel verkocht?",
          "Vendido individualmente?",
          "Sprzedawany pojedynczo?",
          "Säljes styckvis?",
          "Продано индивидуально?");

  /** Columns of ones and zeros that are known not to be "Sold individually?". */
  static final List<String> OTHER_FLAGS =
      List.of(
          "Published",
          "Is featured?",
          "In stock?",
          "Backorders allowed?",
          "Allow customer reviews?",
          "Position",
          "Veröffentlicht",
          "Vorrätig?",
          "Publié",
          "En stock\u00A0?",
          "Publicado",
          "¿En inventario?",
          "Em estoque?",
          "Pubblicato",
          "Gepubliceerd",
          "Op voorraad?",
          "Opublikowany",
          "W magazynie?",
          "Publicerad",
          "I lager?",
          "Опубликован",
          "В наличии?");

  private WooCommerceHeadings() {}
}
