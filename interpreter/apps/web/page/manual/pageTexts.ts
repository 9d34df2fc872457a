// The order of the pages, and their titles in the other languages. The English title is the page's own heading.
import type { Language } from '../ui/language';

export type Titles = Record<Exclude<Language, 'en'>, string>;

export const pageGroups = {
  start: {
    'workbench.md': { ru: 'Работа в этом окне', uk: 'Робота в цьому вікні', es: 'El entorno de trabajo' },
    'tutorial.md': { ru: 'Учебник: парикмахерская', uk: 'Підручник: перукарня', es: 'Tutorial: una barbería' },
    'net-tutorial.md': {
      ru: 'Учебник: сети, компоненты, события',
      uk: 'Підручник: мережі, компоненти, події',
      es: 'Tutorial: redes, componentes y eventos',
    },
    'how-a-simulator-works.md': {
      ru: 'Как устроен симулятор',
      uk: 'Як працює симулятор',
      es: 'Cómo funciona un simulador',
    },
    'glossary.md': { ru: 'Словарь терминов', uk: 'Словник термінів', es: 'Glosario' },
  },
  language: {
    'reference/README.md': { ru: 'Справочник по языку', uk: 'Довідник із мови', es: 'Referencia del lenguaje' },
    'reference/syntax.md': { ru: 'Синтаксис и имена', uk: 'Синтаксис та імена', es: 'Sintaxis y nombres' },
    'reference/expressions.md': { ru: 'Значения и выражения', uk: 'Значення та вирази', es: 'Valores y expresiones' },
    'reference/snas.md': {
      ru: 'Системные числовые атрибуты (СЧА)',
      uk: 'Системні числові атрибути (СЧА)',
      es: 'Atributos numéricos del sistema',
    },
    'reference/distributions.md': { ru: 'Распределения', uk: 'Розподіли', es: 'Distribuciones' },
    'reference/plus.md': { ru: 'Язык PLUS', uk: 'Мова PLUS', es: 'El lenguaje PLUS' },
    'reference/library.md': {
      ru: 'Библиотечные процедуры',
      uk: 'Бібліотечні процедури',
      es: 'Procedimientos de biblioteca',
    },
  },
  blocks: {
    'reference/transactions.md': {
      ru: 'Создание и задержка транзактов',
      uk: 'Створення й затримка транзактів',
      es: 'Crear y demorar transacciones',
    },
    'reference/facilities.md': { ru: 'Устройства', uk: 'Пристрої', es: 'Recursos (facilities)' },
    'reference/storages.md': {
      ru: 'Памяти (многоканальные устройства)',
      uk: 'Пам’яті (багатоканальні пристрої)',
      es: 'Almacenes (storages)',
    },
    'reference/queues-and-tables.md': { ru: 'Очереди и таблицы', uk: 'Черги й таблиці', es: 'Colas y tablas' },
    'reference/data.md': { ru: 'Данные', uk: 'Дані', es: 'Datos' },
    'reference/routing.md': { ru: 'Маршруты транзактов', uk: 'Маршрути транзактів', es: 'Rutas de las transacciones' },
    'reference/assembly-sets.md': {
      ru: 'Семейства транзактов',
      uk: 'Сімейства транзактів',
      es: 'Familias de transacciones',
    },
    'reference/user-chains.md': { ru: 'Списки пользователя', uk: 'Списки користувача', es: 'Cadenas de usuario' },
    'reference/groups.md': { ru: 'Группы', uk: 'Групи', es: 'Grupos' },
    'reference/streams-and-files.md': {
      ru: 'Потоки данных и файлы',
      uk: 'Потоки даних і файли',
      es: 'Flujos de datos y archivos',
    },
    'reference/integration.md': { ru: 'Интегрирование', uk: 'Інтегрування', es: 'Integración' },
    'reference/commands.md': {
      ru: 'Команды управления прогоном',
      uk: 'Команди керування прогоном',
      es: 'Comandos de ejecución',
    },
    'reference/definitions.md': {
      ru: 'Определения и функции',
      uk: 'Визначення та функції',
      es: 'Definiciones y funciones',
    },
  },
  running: {
    'reference/report.md': { ru: 'Отчёт', uk: 'Звіт', es: 'El informe' },
    'reference/scheduler.md': { ru: 'Порядок событий', uk: 'Порядок подій', es: 'El orden de los eventos' },
    'checks.md': { ru: 'Проверки перед прогоном', uk: 'Перевірки перед прогоном', es: 'Comprobaciones previas' },
    'reference/stops.md': { ru: 'Ошибки во время прогона', uk: 'Помилки під час прогону', es: 'Errores de ejecución' },
    'studies.md': { ru: 'Эксперименты', uk: 'Експерименти', es: 'Estudios' },
    'differences.md': {
      ru: 'Отличия от GPSS World',
      uk: 'Відмінності від GPSS World',
      es: 'Diferencias con GPSS World',
    },
    'exact-numbers.md': { ru: 'Точное совпадение чисел', uk: 'Точний збіг чисел', es: 'Números exactos' },
  },
  nets: {
    'reference/nets.md': { ru: 'E-сети', uk: 'E-мережі', es: 'Redes E' },
    'reference/components.md': { ru: 'Компоненты', uk: 'Компоненти', es: 'Componentes' },
    'reference/events.md': { ru: 'События и часы', uk: 'Події та годинник', es: 'Eventos y relojes' },
    'reference/trainers.md': { ru: 'Тренажёры', uk: 'Тренажери', es: 'Entrenadores' },
  },
  terminal: {
    'install.md': { ru: 'Установка', uk: 'Встановлення', es: 'Instalación' },
    'command-line.md': { ru: 'Командная строка', uk: 'Командний рядок', es: 'Línea de comandos' },
    'windows.md': { ru: 'В Windows', uk: 'У Windows', es: 'En Windows' },
    'debugging.md': { ru: 'Трассировка и консоль', uk: 'Трасування та консоль', es: 'Trazas y consola' },
    'pictures.md': { ru: 'Схемы и графики', uk: 'Схеми та графіки', es: 'Diagramas y gráficos' },
    'formats.md': { ru: 'JSON и CSV', uk: 'JSON і CSV', es: 'JSON y CSV' },
    'editors.md': { ru: 'Редакторы и оболочки', uk: 'Редактори й оболонки', es: 'Editores y shells' },
  },
  other: {},
} satisfies Record<string, Record<string, Titles>>;
